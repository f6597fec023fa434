#include "gate.h"

#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>

#define LIMITS (sizeof((struct conditions *)0)->limit / sizeof(struct rlimit))

/* Some programs walk every possible descriptor, and a runtime may allow a billion. */
#define MAX_OPEN_FILES 65536

union control {
    struct cmsghdr header;
    char space[CMSG_SPACE(sizeof(int))];
};

bool tell(int channel, enum verb verb, int value)
{
    struct message message = {.verb = verb, .value = value};
    return send(channel, &message, sizeof message, MSG_NOSIGNAL | MSG_DONTWAIT) == sizeof message;
}

/* Hands over a descriptor, with the conditions that Slurm set on this process outside its cgroups. */
bool welcome(int channel, int fd)
{
    struct message message = {.verb = WELCOME};
    for (size_t i = 0; i < LIMITS; i++)
        getrlimit(i, &message.job.limit[i]);
    sched_getaffinity(0, sizeof message.job.cpus, message.job.cpus);
    umask(message.job.umask = umask(0));

    union control control = {
        .header = {.cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS, .cmsg_len = CMSG_LEN(sizeof fd)}};
    memcpy(CMSG_DATA(&control.header), &fd, sizeof fd);
    struct iovec body = {&message, sizeof message};
    struct msghdr packet = {
        .msg_iov = &body, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    return sendmsg(channel, &packet, MSG_NOSIGNAL | MSG_DONTWAIT) == sizeof message;
}

/* With fd, succeeds only for a message that carries a descriptor. */
bool hear(int channel, struct message *message, int *fd)
{
    union control control;
    struct iovec body = {message, sizeof *message};
    struct msghdr packet = {
        .msg_iov = &body, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = fd ? sizeof control : 0};
    if (recvmsg(channel, &packet, MSG_CMSG_CLOEXEC) != sizeof *message)
        return false;
    if (!fd)
        return true;
    struct cmsghdr *header = CMSG_FIRSTHDR(&packet);
    if (!header || header->cmsg_type != SCM_RIGHTS)
        return false;
    memcpy(fd, CMSG_DATA(header), sizeof *fd);
    return true;
}

static rlim_t least(rlim_t a, rlim_t b)
{
    return a < b ? a : b;
}

/* Gives this process the job's limits, as far as a process without privileges can. */
void take_on(const struct conditions *job)
{
    for (size_t i = 0; i < LIMITS; i++) {
        struct rlimit limit;
        if (getrlimit(i, &limit))
            continue;
        limit.rlim_max = least(job->limit[i].rlim_max, limit.rlim_max);
        limit.rlim_cur = least(job->limit[i].rlim_cur, limit.rlim_max);
        if (i == RLIMIT_NOFILE)
            limit.rlim_cur = least(limit.rlim_cur, MAX_OPEN_FILES);
        setrlimit(i, &limit);
    }
    sched_setaffinity(0, sizeof job->cpus, job->cpus);
    umask(job->umask);
}
