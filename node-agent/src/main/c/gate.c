/* A container's first process. Nothing of the user's runs until the agent has moved its child into the job. */
#include "gate.h"

#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define REDIAL_MS 100

static enum role role_named(const char *name)
{
    if (!strcmp(name, "app"))
        return ROLE_APP;
    return strcmp(name, "display") ? ROLE_SIDECAR : ROLE_DISPLAY;
}

static struct frame await_release(int channel, char **introduction)
{
    int signals = catch_signals();
    for (int agent = -1;;) {
        if (agent < 0)
            agent = call_agent("gate", introduction);
        struct pollfd watch[] = {{channel, POLLIN, 0}, {signals, POLLIN, 0}, {agent, POLLIN, 0}};
        poll(watch, 3, agent < 0 ? REDIAL_MS : -1);
        if (watch[0].revents)
            die(EXIT_FAILED, "the job ended before this container was released");
        if (watch[1].revents && next_signal(signals) == SIGKUBELET)
            tell(channel, TERMINATED, 0);
        if (!watch[2].revents)
            continue;
        struct frame launch;
        bool released = read_frame(agent, &launch) && frame_is(&launch, "run", 1);
        close(agent);
        if (released)
            return launch;
        free_frame(&launch);
        agent = -1;
        poll(watch, 2, REDIAL_MS);
    }
}

static _Noreturn void join_job(int channel, char **argv)
{
    struct message job;
    int output;
    if (channel < 0 || !tell(channel, JOIN, role_named(argv[0])) || !hear(channel, &job, &output))
        die(EXIT_FAILED, "the job has ended");

    struct frame launch = await_release(channel, argv);
    take_on(&job.job);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    supervise(&launch, channel, -1);
}

int gate_main(int argc, char **argv)
{
    (void)argc;
    /* This process stays outside the job, so its user must not be able to make it run anything. */
    if (prctl(PR_SET_DUMPABLE, 0))
        die(EXIT_FAILED, "prctl: %m");
    int signals = catch_signals();
    /* This process holds the line too, so that it drops only when the child has left the job's cgroup. */
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/runtime/job", argv[1]);
    int channel = connect_to(path, SOCK_SEQPACKET);
    pid_t child = fork();
    if (child < 0)
        die(EXIT_FAILED, "fork: %m");
    if (child == 0)
        join_job(channel, argv);

    /* When this returns, the kernel kills whatever else the container holds. */
    for (int status;;) {
        if (next_signal(signals) == SIGTERM)
            kill(child, SIGKUBELET);
        if (waitpid(child, &status, WNOHANG) == child)
            return exit_code(status);
    }
}
