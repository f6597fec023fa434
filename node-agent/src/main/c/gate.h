/*
 * slurmvis-gate ties a session's containers to its Slurm job. docs/architecture.md has the whole picture.
 *
 *   check-in   is the job: it meets the agent, and ends the session's programs when the job ends
 *   gate       is a container's first process: it holds the payload back until the agent has adopted it
 *   terminal   connects a terminal window to a shell in the job
 *   probe      tells the agent which devices a cgroup allows
 */
#ifndef GATE_H
#define GATE_H

#include <sched.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

/* Fixed at compile time: an image's environment must not be able to name an agent of its own. */
#ifndef AGENT_SOCKET
#define AGENT_SOCKET "/run/slurmvis/agent/socket"
#endif

/* An image's links can put a socket of the user's at that path, so the kernel must say that root listens there. */
#ifndef AGENT_UID
#define AGENT_UID 0
#endif

/* How a gate passes on the kubelet's SIGTERM, so that its child can tell it from Slurm's. */
#define SIGKUBELET SIGPWR

/* The operator reads these from the job's record. */
enum { EXIT_USAGE = 64, EXIT_NO_AGENT = 69, EXIT_FAILED = 70, EXIT_TOO_SLOW = 75 };

/* util.c */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void die(int code, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool write_all(int fd, const void *data, size_t size);
int exit_code(int wait_status);
int catch_signals(void);
int next_signal(int signals);
int connect_to(const char *path, int type);
int listen_at(const char *path);

/* frame.c: messages to and from the agent. A 4-byte big-endian size, then NUL-terminated fields. */
struct frame {
    char *bytes;
    char **field; /* NULL-terminated; the first is the verb */
    size_t count;
};
int call_agent(const char *verb, char **fields);
bool send_frame(int fd, const char *verb, char **fields);
bool read_frame(int fd, struct frame *frame);
bool frame_is(const struct frame *frame, const char *verb, size_t least_fields);
void free_frame(struct frame *frame);

/*
 * channel.c: messages between the check-in and the rest of its session, which need no agent.
 * A check-in may be older than the gates that call it, so keep these values and this layout.
 */
enum role { ROLE_APP = 1, ROLE_DISPLAY, ROLE_SIDECAR, ROLE_SHELL };
enum verb {
    JOIN = 1,   /* to the check-in; value is a role */
    WELCOME,    /* to a gate, with the job's output and conditions; to a terminal, with its pty */
    STOP,       /* to a supervisor: send SIGTERM. Closing the channel means SIGKILL */
    TERMINATED, /* to the check-in: the kubelet is stopping the container */
    EXITED      /* to the check-in; value is the exit code */
};
struct conditions {
    struct rlimit limit[16];
    cpu_set_t cpus[8];
    uint32_t umask;
};
struct message {
    int32_t verb, value;
    struct conditions job;
};
bool tell(int channel, enum verb verb, int value);
bool welcome(int channel, int fd);
bool hear(int channel, struct message *message, int *fd);
void take_on(const struct conditions *job);

/* supervise.c */
_Noreturn void supervise(const struct frame *launch, int channel, int terminal);

int check_in_main(int argc, char **argv);
int gate_main(int argc, char **argv);
int terminal_main(int argc, char **argv);
int probe_main(int argc, char **argv);

#endif
