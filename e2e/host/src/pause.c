/* Holds a pod's namespaces open, and lets the kernel reap its orphans. */
#include <signal.h>
#include <unistd.h>

static void quit(int signal_number) {
    (void)signal_number;
    _exit(0);
}

int main(void) {
    signal(SIGTERM, quit);
    signal(SIGINT, quit);
    signal(SIGCHLD, SIG_IGN);
    for (;;) pause();
}
