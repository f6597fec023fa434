/* Loaded into x11vnc, for what none of its options does. */
#include <dlfcn.h>
#include <stddef.h>
#include <sys/select.h>
#include <sys/shm.h>
#include <sys/socket.h>

#define NEXT(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

/* How long its main loop sleeps while it has no viewer. */
#define IDLE_MICROSECONDS 200000

void *XOpenDisplay(const char *name);
int XConnectionNumber(void *display);

static int listener = -1, x_server = -1, viewers_end;
static fd_set viewers;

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

/* The first connection is the one that hears of changes on the screen. */
void *XOpenDisplay(const char *name)
{
    void *display = NEXT(XOpenDisplay)(name);
    if (display && x_server < 0)
        x_server = XConnectionNumber(display);
    return display;
}

/*
 * Its main loop polls, so it is either slow to answer or busy all day. It sleeps by a select() on nothing, which here
 * ends as soon as a viewer calls or speaks, or the screen changes under one.
 */
int select(int end, fd_set *readable, fd_set *writable, fd_set *broken, struct timeval *time)
{
    static __typeof__(&select) next;
    if (!next)
        next = NEXT(select);
    /* libvncserver asks about all its sockets at once, which is how they are known here. */
    if (readable && listener >= 0 && listener < end && FD_ISSET(listener, readable)) {
        viewers = *readable;
        viewers_end = end;
    }
    if (end > 0 || !time || time->tv_sec > 0)
        return next(end, readable, writable, broken, time);

    fd_set wake = viewers;
    if (time->tv_usec != IDLE_MICROSECONDS && x_server >= 0)
        FD_SET(x_server, &wake);
    next(viewers_end > x_server ? viewers_end : x_server + 1, &wake, NULL, NULL, time);
    return 0;
}
