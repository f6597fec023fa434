/* Waits until the agent has moved it into a job's cgroups, then prints an errno for each device. */
#include "gate.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

int probe_main(int argc, char **argv)
{
    if (getchar() == EOF)
        return EXIT_FAILED;
    /* access() passes the same device-cgroup check as open(), without waking a GPU that may be another job's. */
    for (int i = 0; i < argc; i++)
        printf("%d\n", access(argv[i], R_OK | W_OK) ? errno : 0);
    return 0;
}
