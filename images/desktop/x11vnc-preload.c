/* Loaded into x11vnc, for what none of its options does. */
#include <X11/Xutil.h>
#include <dlfcn.h>
#include <string.h>
#include <sys/select.h>
#include <sys/shm.h>
#include <sys/socket.h>

#define NEXT(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

/* How long its main loop sleeps while it has no viewer. */
#define IDLE_MICROSECONDS 200000
/* A strip fits the socket's buffer and reuses its memory, where a whole screen would fault in fresh pages. */
#define STRIP_ROWS 8

Bool XDamageQueryExtension(Display *display, int *first_event, int *first_error);

static Display *screen;
static int listener = -1, viewers_end, damage_event;
static fd_set viewers;
static Bool damage_taken;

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

/* The connection that asks this is the one that hears of changes on the screen. */
Bool XDamageQueryExtension(Display *display, int *first_event, int *first_error)
{
    Bool present = NEXT(XDamageQueryExtension)(display, first_event, first_error);
    screen = present ? display : NULL;
    damage_event = *first_event;
    return present;
}

/* Renews part of a 32-bit picture of the screen. If the screen has another size by now, x11vnc is about to start anew. */
void copy_screen_area(char *picture, int width, int height, int left, int top, int right, int bottom)
{
    XWindowAttributes root;
    if (!screen || !XGetWindowAttributes(screen, DefaultRootWindow(screen), &root) || root.width != width ||
        root.height != height || right > width || bottom > height)
        return;
    for (; top < bottom; top += STRIP_ROWS) {
        int rows = bottom - top < STRIP_ROWS ? bottom - top : STRIP_ROWS, bytes = 4 * (right - left);
        XImage *strip = XGetImage(screen, root.root, left, top, (unsigned)(right - left), (unsigned)rows, AllPlanes, ZPixmap);
        if (!strip)
            return;
        for (int row = 0; row < rows && strip->bytes_per_line == bytes; row++)
            memcpy(picture + 4 * ((size_t)(top + row) * (size_t)width + (size_t)left), strip->data + row * bytes, (size_t)bytes);
        XDestroyImage(strip);
    }
}

static Bool take_event(Display *display, int type, XEvent *event)
{
    static __typeof__(&XCheckTypedEvent) next;
    if (!next)
        next = NEXT(XCheckTypedEvent);
    return next(display, type, event);
}

Bool XCheckTypedEvent(Display *display, int type, XEvent *event)
{
    Bool found = take_event(display, type, event);
    damage_taken |= found && type == damage_event;
    return found;
}

/*
 * News of a change leaves the socket with any reply. It then lies in Xlib's queue, or x11vnc has taken it too late for
 * the scan that was under way. An event that x11vnc leaves lying counts once.
 */
static Bool has_unseen_damage(void)
{
    static XEvent last;
    XEvent event = {0};
    Bool unseen = damage_taken;
    damage_taken = False;
    if (take_event(screen, damage_event, &event)) {
        XPutBackEvent(screen, &event);
        unseen |= memcmp(&event, &last, sizeof event) != 0;
        last = event;
    }
    return unseen;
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
    int x_server = time->tv_usec != IDLE_MICROSECONDS && screen ? ConnectionNumber(screen) : -1;
    if (x_server >= 0 && has_unseen_damage())
        return 0;
    if (x_server >= 0)
        FD_SET(x_server, &wake);
    next(viewers_end > x_server ? viewers_end : x_server + 1, &wake, NULL, NULL, time);
    return 0;
}
