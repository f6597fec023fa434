#include "gate.h"

#include <string.h>

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int least_arguments;
        int (*run)(int, char **);
    } modes[] = {
        {"check-in", 3, check_in_main},
        {"gate", 2, gate_main},
        {"terminal", 1, terminal_main},
        {"probe", 0, probe_main},
    };
    for (size_t i = 0; argc > 1 && i < sizeof modes / sizeof *modes; i++)
        if (!strcmp(argv[1], modes[i].name) && argc - 2 >= modes[i].least_arguments)
            return modes[i].run(argc - 2, argv + 2);
    die(EXIT_USAGE, "usage: slurmvis-gate check-in AGENT_SECONDS START_SECONDS GRACE_SECONDS KEY=VALUE...\n"
                    "  | gate ROLE FOLDER | terminal FOLDER | probe DEVICE...");
}
