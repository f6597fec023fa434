/* The job's own process. It lives as long as the session does, and ends the session without the agent's help. */
#include "gate.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MAX_MEMBERS 128
#define TICK_MS 200
#define DISPLAY_GRACE_MS 2000
#define TAIL_BYTES 2000

/* A supervisor of this session, or a caller that has not said what it is (role 0). */
struct member {
    int channel;
    enum role role;
};

static struct {
    struct member member[MAX_MEMBERS];
    int members, agent, door, signals, outcome;
    struct frame shell;
    bool ready, app_started, assistant_started;
    enum { RUNNING, ENDING_APPS, ENDING_DISPLAY } phase;
    long now, end_by, grace;
    const char *cause; /* the agent turns it into a reason */
    int code;
    bool take_app_code;
} job = {.agent = -1, .door = -1, .outcome = -1};

/* Milliseconds that the job has been awake: a tick that took far too long was a suspension. */
static void advance_clock(void)
{
    static long last;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    long real = time.tv_sec * 1000 + time.tv_nsec / 1000000;
    if (last)
        job.now += real - last < 5 * TICK_MS ? real - last : 5 * TICK_MS;
    last = real;
}

static bool is_app(enum role role)
{
    return role == ROLE_APP || role == ROLE_SHELL;
}

static void drop(int index)
{
    close(job.member[index].channel);
    job.member[index] = job.member[--job.members];
}

static void add(int channel, enum role role)
{
    if (job.members < MAX_MEMBERS)
        job.member[job.members++] = (struct member){channel, role};
    else
        close(channel);
}

/* The first cause counts. The display stays until the apps are gone, since they may need it to save. */
static void begin_end(const char *cause, int code, bool take_app_code)
{
    if (job.phase != RUNNING)
        return;
    job.phase = ENDING_APPS;
    job.end_by = job.now + job.grace;
    job.cause = cause;
    job.code = code;
    job.take_app_code = take_app_code;
    for (int i = 0; i < job.members; i++)
        if (is_app(job.member[i].role))
            tell(job.member[i].channel, STOP, 0);
}

/* Returns true once nothing is left to wait for. */
static bool continue_end(void)
{
    bool apps = false;
    for (int i = 0; i < job.members; i++)
        apps |= is_app(job.member[i].role);
    if (job.phase == ENDING_APPS && (!apps || job.now >= job.end_by)) {
        if (apps)
            say("killing what still runs after %ld s of grace", job.grace / 1000);
        if (apps && job.take_app_code)
            job.code = 128 + SIGKILL;
        job.phase = ENDING_DISPLAY;
        job.end_by = job.now + DISPLAY_GRACE_MS;
        /*
         * Sidecars have nothing to save, and x11vnc can hang on SIGTERM, so their line is cut. They are still waited
         * for: if Slurm finds a process left, it holds the GPUs for seconds before it looks again.
         */
        for (int i = job.members; i-- > 0;)
            if (!job.member[i].role)
                drop(i);
            else if (job.member[i].role != ROLE_DISPLAY || !tell(job.member[i].channel, STOP, 0))
                shutdown(job.member[i].channel, SHUT_WR);
    }
    return job.phase == ENDING_DISPLAY && (job.members == 0 || job.now >= job.end_by);
}

static void start_on_host(const struct frame *launch, enum role role, int terminal)
{
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair))
        die(EXIT_FAILED, "socketpair: %m");
    if (fork() == 0) {
        /* Every peer learns of the check-in's death from its descriptors closing, so hold none of them. */
        for (int i = 0; i < job.members; i++)
            if (job.member[i].channel != terminal)
                close(job.member[i].channel);
        close(job.agent);
        close(job.door);
        close(pair[0]);
        supervise(launch, pair[1], terminal);
    }
    close(pair[1]);
    add(pair[0], role);
}

static void on_payload_end(enum role role, int code)
{
    if (role == ROLE_APP && job.take_app_code) {
        job.code = code;
        job.take_app_code = false;
    }
    if (role == ROLE_APP)
        begin_end("exited", code, false);
    else if (role == ROLE_DISPLAY && code == 0)
        begin_end("logged-out", 0, false);
    else if (role == ROLE_DISPLAY)
        begin_end("display-lost", EXIT_FAILED, false);
}

static void on_member(int index)
{
    struct member *member = &job.member[index];
    struct message message;
    if (!hear(member->channel, &message, NULL)) {
        on_payload_end(member->role, 128 + SIGKILL);
        drop(index);
    } else if (message.verb == EXITED) {
        on_payload_end(member->role, message.value);
    } else if (message.verb == TERMINATED) {
        begin_end("terminated", EXIT_FAILED, false);
    } else if (message.verb != JOIN || job.phase != RUNNING) {
        drop(index);
    } else if (message.value == ROLE_SHELL) {
        if (job.shell.count)
            start_on_host(&job.shell, ROLE_SHELL, member->channel);
        drop(index);
    } else {
        member->role = (enum role)message.value;
        welcome(member->channel, STDOUT_FILENO);
    }
}

static void move_in(const char *folder)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/outcome", folder);
    job.outcome = open(path, O_WRONLY | O_CLOEXEC);
    snprintf(path, sizeof path, "%s/runtime/job", folder);
    if (job.outcome < 0 || (job.door = listen_at(path)) < 0)
        die(EXIT_FAILED, "cannot use %s: %m", folder);
}

/* A restarted agent repeats itself, so every order is safe to receive twice. */
static void on_agent(void)
{
    struct frame order;
    if (!read_frame(job.agent, &order)) {
        close(job.agent);
        job.agent = -1;
    } else if (frame_is(&order, "accept", 1)) {
        if (job.door < 0)
            move_in(order.field[1]);
        send_frame(job.agent, "accepted", NULL);
    } else if (frame_is(&order, "run", 1) || frame_is(&order, "assist", 1)) {
        /* An assistant is a second program without which the app is of no use. */
        bool *started = frame_is(&order, "run", 1) ? &job.app_started : &job.assistant_started;
        if (!*started && job.phase == RUNNING)
            start_on_host(&order, ROLE_APP, -1);
        *started = true;
    } else if (frame_is(&order, "shell", 1)) {
        free_frame(&job.shell);
        job.shell = order;
        return;
    } else if (frame_is(&order, "ready", 0)) {
        job.ready = true;
    } else if (frame_is(&order, "stop", 2) && job.phase == RUNNING) {
        say("%s", order.field[2]);
        begin_end("stopped", atoi(order.field[1]), false);
    }
    free_frame(&order);
}

/* Left in a file, since the agent may be down now, and as root may not be allowed into the user's home. */
static void record_outcome(void)
{
    char tail[TAIL_BYTES];
    ssize_t size = 0;
    struct stat file;
    if (!fstat(STDOUT_FILENO, &file) && S_ISREG(file.st_mode))
        size = pread(open("/proc/self/fd/1", O_RDONLY), tail, sizeof tail,
                     file.st_size > TAIL_BYTES ? file.st_size - TAIL_BYTES : 0);
    dprintf(job.outcome, "%s %d\n", job.cause, job.code);
    write_all(job.outcome, tail, size > 0 ? (size_t)size : 0);
}

static void wait_for_events(int timeout)
{
    enum { SIGNALS, AGENT, DOOR, MEMBERS };
    struct pollfd watch[MEMBERS + MAX_MEMBERS] = {
        {job.signals, POLLIN, 0}, {job.agent, POLLIN, 0}, {job.door, POLLIN, 0}};
    int members = job.members;
    for (int i = 0; i < members; i++)
        watch[MEMBERS + i] = (struct pollfd){job.member[i].channel, POLLIN, 0};
    poll(watch, (nfds_t)(MEMBERS + members), timeout);
    advance_clock();

    int signal = watch[SIGNALS].revents ? next_signal(job.signals) : 0;
    if (signal == SIGTERM || signal == SIGINT)
        begin_end("signalled", 0, true);
    while (signal == SIGCHLD && waitpid(-1, NULL, WNOHANG) > 0)
        continue;
    /* Backwards, because drop() fills a gap from the end. */
    for (int i = members; i-- > 0;)
        if (watch[MEMBERS + i].revents)
            on_member(i);
    if (watch[AGENT].revents)
        on_agent();
    int caller = watch[DOOR].revents ? accept4(job.door, NULL, NULL, SOCK_CLOEXEC) : -1;
    if (caller >= 0)
        add(caller, 0);
}

int check_in_main(int argc, char **argv)
{
    (void)argc;
    long agent_by = atol(argv[0]) * 1000, start_by = atol(argv[1]) * 1000, next_call = 0;
    job.grace = atol(argv[2]) * 1000;
    job.signals = catch_signals();
    /* The file is execute-only for the gates' sake; this process has nothing to hide from its user. */
    prctl(PR_SET_DUMPABLE, 1);

    while (!continue_end()) {
        if (job.agent < 0 && job.phase == RUNNING && job.now >= next_call) {
            job.agent = call_agent("check-in", argv + 3);
            next_call = job.now + TICK_MS;
        }
        bool settled = job.ready && job.agent >= 0 && job.phase == RUNNING;
        wait_for_events(settled ? -1 : TICK_MS);
        if (job.phase != RUNNING || job.ready)
            continue;
        if (job.door < 0 && job.agent < 0 && job.now >= agent_by) {
            say("no node agent answered at %s within %s s", AGENT_SOCKET, argv[0]);
            begin_end("no-agent", EXIT_NO_AGENT, false);
        } else if (job.now >= start_by) {
            say("the session was not ready within %s s", argv[1]);
            begin_end("too-slow", EXIT_TOO_SLOW, false);
        }
    }
    record_outcome();
    return job.code;
}
