/* Runs one payload inside the job, in a container or on the host, and ends it when the check-in says so. */
#include "gate.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>

/*
 * The first letter of each field of a launch says what the rest is: an (e)nvironment entry, the (d)irectory,
 * an (a)rgument, or a (w)rapper that runs the arguments if it is installed.
 */
static _Noreturn void become(const struct frame *launch)
{
    char **wrapped = calloc(launch->count + 1, sizeof *wrapped);
    if (!wrapped)
        die(EXIT_FAILED, "out of memory");
    char **arguments = wrapped + 1, **end = arguments;
    for (char **field = launch->field + 1; *field; field++) {
        char kind = **field, *text = *field + 1;
        if (kind == 'e')
            putenv(text);
        else if (kind == 'a')
            *end++ = text;
        else if (kind == 'w')
            wrapped[0] = text;
        else if (kind == 'd' && chdir(text))
            die(126, "cannot enter the working directory %s: %m", text);
    }
    if (!arguments[0])
        die(EXIT_FAILED, "the agent sent no command");

    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (wrapped[0])
        execvp(wrapped[0], wrapped);
    execvp(arguments[0], arguments);
    die(errno == ENOENT ? 127 : 126, "cannot run %s: %m", arguments[0]);
}

static pid_t parent_of(pid_t pid, bool *is_srun)
{
    char text[512];
    snprintf(text, sizeof text, "/proc/%d/stat", pid);
    int fd = open(text, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    ssize_t size = read(fd, text, sizeof text - 1);
    close(fd);
    text[size > 0 ? size : 0] = '\0';
    if (is_srun)
        *is_srun = strstr(text, " (srun) ");
    char *after_name = strrchr(text, ')');
    pid_t parent;
    return after_name && sscanf(after_name, ") %*c %d", &parent) == 1 ? parent : 0;
}

/* Process groups would miss a shell's jobs and anything that daemonised. Returns how many there are. */
static int signal_descendants(int signal, pid_t except)
{
    int count = 0;
    pid_t self = getpid();
    DIR *processes = opendir("/proc");
    for (struct dirent *entry; processes && (entry = readdir(processes));) {
        pid_t pid = atoi(entry->d_name);
        if (pid <= 1 || pid == self || pid == except)
            continue;
        bool is_srun = false;
        pid_t above = parent_of(pid, &is_srun);
        while (above > 1 && above != self)
            above = parent_of(above, NULL);
        /* srun answers SIGTERM by killing its tasks, which would cost them their grace period. */
        if (above == self && !(is_srun && signal == SIGTERM))
            count += !kill(pid, signal);
    }
    if (processes)
        closedir(processes);
    return count;
}

static void ask_to_end(pid_t shell)
{
    /* A shell ignores SIGTERM, and passes SIGHUP on to programs that may be saving their work. */
    if (shell)
        kill(shell, signal_descendants(0, shell) ? SIGKILL : SIGHUP);
    signal_descendants(SIGTERM, shell);
    signal_descendants(SIGCONT, shell);
}

static void attach(int terminal)
{
    int master, slave;
    if (openpty(&master, &slave, NULL, NULL, NULL) || !welcome(terminal, master) || login_tty(slave))
        die(EXIT_FAILED, "cannot open a terminal: %m");
    close(master);
}

/*
 * `terminal` is a terminal window's connection if the payload is its shell, or -1. What a shell leaves behind runs on;
 * what any other payload leaves behind ends with it.
 */
void supervise(const struct frame *launch, int channel, int terminal)
{
    int signals = catch_signals();
    bool is_shell = terminal >= 0, ending = false;
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (is_shell)
        attach(terminal);
    pid_t payload = fork();
    if (payload < 0)
        die(EXIT_FAILED, "fork: %m");
    if (payload == 0)
        become(launch);

    for (int code = EXIT_FAILED;;) {
        struct pollfd watch[] = {{channel, POLLIN, 0}, {signals, POLLIN, 0}};
        if (poll(watch, 2, -1) < 0)
            continue;
        struct message message;
        bool stop = false;
        if (watch[0].revents) {
            if (!hear(channel, &message, NULL)) {
                do
                    signal_descendants(SIGKILL, 0);
                while (wait(NULL) > 0);
                _exit(128 + SIGKILL);
            }
            stop = message.verb == STOP;
        }
        int signal = watch[1].revents ? next_signal(signals) : 0;
        if (signal == SIGKUBELET)
            tell(channel, TERMINATED, 0);
        if (signal == SIGHUP && is_shell && payload)
            kill(payload, SIGHUP);

        int status;
        pid_t child;
        while ((child = waitpid(-1, &status, WNOHANG)) > 0) {
            if (child != payload)
                continue;
            payload = 0;
            tell(channel, EXITED, code = exit_code(status));
            if (is_shell)
                close(terminal);
            else
                stop = true;
        }
        if (child < 0 && errno == ECHILD)
            _exit(code);
        if (stop && !ending) {
            ending = true;
            ask_to_end(is_shell ? payload : 0);
        }
    }
}
