/* Loaded into x11vnc, for what none of its options does. */
#include <dlfcn.h>
#include <poll.h>
#include <stddef.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#define NEXT(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

/* How long its main loop sleeps while it has no viewer. */
#define IDLE_MICROSECONDS 200000

static int listener = -1;

/*
 * Its shared memory is in the node's IPC namespace, where SIGKILL would leave it for good. A marked segment goes with
 * its last user, and Linux still lets the X server attach to it.
 */
void *shmat(int id, const void *address, int flags)
{
    void *attached = NEXT(shmat)(id, address, flags);
    shmctl(id, IPC_RMID, NULL);
    return attached;
}

int listen(int fd, int backlog)
{
    listener = fd;
    return NEXT(listen)(fd, backlog);
}

/* The first viewer ends the idle sleep at once. */
int usleep(useconds_t microseconds)
{
    struct pollfd viewer = {microseconds == IDLE_MICROSECONDS ? listener : -1, POLLIN, 0};
    struct timespec time = {microseconds / 1000000, microseconds % 1000000 * 1000};
    return ppoll(&viewer, 1, &time, NULL) < 0 ? -1 : 0;
}
