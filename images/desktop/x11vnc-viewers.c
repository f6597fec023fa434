/* Preloaded into x11vnc, to limit what a caller gets who has no password, or only the view-only one. */
#include <dlfcn.h>
#include <rfb/rfb.h>
#include <rfb/rfbregion.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

/* x11vnc clears a client's viewOnly soon after the login, and keeps a record of its own. */
static fd_set in_control;

static int next_message_size(rfbClientPtr client)
{
    if (client->state == RFB_PROTOCOL_VERSION)
        return sz_rfbProtocolVersionMsg;
    return client->state == RFB_AUTHENTICATION ? CHALLENGESIZE : 1;
}

static void await_message(rfbClientPtr client)
{
    int size = next_message_size(client);
    setsockopt(client->sock, SOL_SOCKET, SO_RCVLOWAT, &size, sizeof size);
}

/* The library's own looks for a WebSocket handshake on each new connection, and spins if it sees under four bytes. */
rfbBool webSocketsCheck(rfbClientPtr client)
{
    FD_CLR(client->sock, &in_control);
    await_message(client);
    return TRUE;
}

void copy_screen_area(char *picture, int width, int height, int left, int top, int right, int bottom);

/* x11vnc does not follow the screen while nobody watches, so a lone viewer's first frame would be the last one's last. */
static rfbClientPtr behind;

/* A copy made behind x11vnc's back would hide a change from any other viewer. */
static rfbBool is_alone(rfbClientPtr client)
{
    int viewers = 0;
    rfbClientIteratorPtr clients = rfbGetClientIterator(client->screen);
    while (rfbClientIteratorNext(clients))
        viewers++;
    rfbReleaseClientIterator(clients);
    return viewers == 1;
}

/* Only what the viewer first asks for, which for the agent's check is one pixel. x11vnc's scans find the rest. */
static void catch_up(rfbClientPtr client)
{
    rfbScreenInfoPtr screen = client->screen;
    sraRegionPtr wanted = sraRgnBBox(client->requestedRegion);
    sraRect area;
    if (sraRgnPopRect(wanted, &area, 0)) {
        behind = NULL;
        if (is_alone(client) && screen->paddedWidthInBytes == 4 * screen->width)
            copy_screen_area(screen->frameBuffer, screen->width, screen->height, area.x1, area.y1, area.x2, area.y2);
    }
    sraRgnDestroy(wanted);
}

/*
 * One thread serves every viewer, and libvncserver waits for the rest of any message that has begun. So anyone who can
 * reach the port could freeze the desktop with a single byte. A caller who has not logged in is attended to only once
 * its whole message is there.
 */
void rfbProcessClientMessage(rfbClientPtr client)
{
    static void (*process)(rfbClientPtr);
    if (!process)
        process = dlsym(RTLD_NEXT, "rfbProcessClientMessage");
    int waiting = 0;
    if (client->state == RFB_NORMAL) {
        process(client);
        if (client == behind)
            catch_up(client);
    } else if (ioctl(client->sock, FIONREAD, &waiting) || waiting < next_message_size(client)) {
        /* The socket is readable with less than that only if the caller has hung up. */
        rfbCloseClient(client);
    } else {
        rfbBool logs_in = client->state == RFB_AUTHENTICATION;
        process(client);
        if (logs_in && client->state == RFB_INITIALISATION && client->sock >= 0 && !client->viewOnly)
            FD_SET(client->sock, &in_control);
        if (client->state == RFB_NORMAL)
            behind = client;
        await_message(client);
    }
}

/*
 * x11vnc passes on no copied text while any caller has yet to log in, such as a viewer that is asking for the password.
 * So only the library, which has to serve those callers, gets to see them.
 */
rfbClientPtr rfbClientIteratorNext(rfbClientIteratorPtr clients)
{
    static rfbClientPtr (*next)(rfbClientIteratorPtr);
    static struct dl_find_object library;
    if (!next)
        _dl_find_object(next = dlsym(RTLD_NEXT, "rfbClientIteratorNext"), &library);
    void *caller = __builtin_return_address(0);
    rfbBool sees_all = caller >= library.dlfo_map_start && caller < library.dlfo_map_end;
    rfbClientPtr client;
    do
        client = next(clients);
    while (client && !sees_all && client->state != RFB_NORMAL);
    return client;
}

/* The library's own tells everyone what was copied on the desktop, which may be a password that is on no screen. */
void rfbSendServerCutText(rfbScreenInfoPtr screen, char *text, int length)
{
    rfbServerCutTextMsg head = {.type = rfbServerCutText, .length = htonl((uint32_t)length)};
    rfbClientIteratorPtr clients = rfbGetClientIterator(screen);
    for (rfbClientPtr client; (client = rfbClientIteratorNext(clients));) {
        if (client->sock < 0 || !FD_ISSET(client->sock, &in_control))
            continue;
        if (rfbWriteExact(client, (char *)&head, sz_rfbServerCutTextMsg) < 0 || rfbWriteExact(client, text, length) < 0)
            rfbCloseClient(client);
    }
    rfbReleaseClientIterator(clients);
}
