/* For the benchmarks: a square in the screen's corner that turns from black to white and back with each click. */
#include <X11/Xlib.h>

int main(void) {
    Display *display = XOpenDisplay(NULL);
    if (!display) return 1;
    XSetWindowAttributes attributes = {.override_redirect = True, .event_mask = ButtonPressMask};
    Window window = XCreateWindow(display, DefaultRootWindow(display), 0, 0, 100, 100, 0, CopyFromParent, InputOutput,
                                  CopyFromParent, CWOverrideRedirect | CWEventMask | CWBackPixel, &attributes);
    XMapRaised(display, window);
    for (unsigned long colour = 0;;) {
        XEvent event;
        XNextEvent(display, &event);
        if (event.type != ButtonPress) continue;
        XSetWindowBackground(display, window, colour ^= 0xffffff);
        XClearWindow(display, window);
    }
}
