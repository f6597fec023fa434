/* Runs in a terminal window of the desktop, and relays between it and a shell that the check-in starts on the host. */
#include "gate.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>

static void copy_size(int shell)
{
    struct winsize size;
    if (!ioctl(STDIN_FILENO, TIOCGWINSZ, &size))
        ioctl(shell, TIOCSWINSZ, &size);
}

/* Returns false when either end is gone. */
static bool show_output(int shell)
{
    char output[16384];
    ssize_t size = read(shell, output, sizeof output);
    return size > 0 ? write_all(STDOUT_FILENO, output, (size_t)size) : size < 0 && errno == EAGAIN;
}

int terminal_main(int argc, char **argv)
{
    (void)argc;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/runtime/job", argv[0]);
    struct message message;
    int signals = catch_signals(), shell, channel = connect_to(path, SOCK_SEQPACKET);
    if (channel < 0 || !tell(channel, JOIN, ROLE_SHELL) || !hear(channel, &message, &shell))
        die(EXIT_FAILED, "the job did not start a shell");

    struct termios mode;
    if (!tcgetattr(STDIN_FILENO, &mode)) {
        tcsetattr(shell, TCSANOW, &mode);
        cfmakeraw(&mode);
        tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    }
    copy_size(shell);
    /* A long paste must wait for the shell without holding up the echo that the shell is waiting to write. */
    fcntl(shell, F_SETFL, O_NONBLOCK);

    char typed[4096];
    for (ssize_t sent = 0, held = 0;;) {
        bool waiting = sent < held;
        struct pollfd watch[] = {{shell, POLLIN | (waiting ? POLLOUT : 0), 0},
                                 {waiting ? -1 : STDIN_FILENO, POLLIN, 0},
                                 {signals, POLLIN, 0},
                                 {channel, POLLIN, 0}};
        poll(watch, 4, -1);
        if (watch[0].revents & ~POLLOUT ? !show_output(shell) : watch[3].revents)
            return 0;
        if (watch[0].revents & POLLOUT) {
            ssize_t written = write(shell, typed + sent, (size_t)(held - sent));
            sent += written > 0 ? written : 0;
        }
        if (watch[1].revents) {
            sent = 0;
            if ((held = read(STDIN_FILENO, typed, sizeof typed)) <= 0)
                return 0;
        }
        int signal = watch[2].revents ? next_signal(signals) : 0;
        if (signal == SIGWINCH)
            copy_size(shell);
        if (signal == SIGHUP || signal == SIGTERM)
            return 0;
    }
}
