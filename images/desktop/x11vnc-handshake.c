/*
 * Preloaded into x11vnc, whose one thread serves every viewer. libvncserver waits for the rest of any message that has
 * begun, so anyone who can reach the port could freeze the desktop with a single byte and no password. With this, a
 * caller who has not logged in is attended to only once its whole message is there.
 */
#include <dlfcn.h>
#include <rfb/rfb.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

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
    await_message(client);
    return TRUE;
}

void rfbProcessClientMessage(rfbClientPtr client)
{
    static void (*process)(rfbClientPtr);
    if (!process)
        process = dlsym(RTLD_NEXT, "rfbProcessClientMessage");
    int waiting = 0;
    if (client->state == RFB_NORMAL) {
        process(client);
    } else if (ioctl(client->sock, FIONREAD, &waiting) || waiting < next_message_size(client)) {
        /* The socket is readable with less than that only if the caller has hung up. */
        rfbCloseClient(client);
    } else {
        process(client);
        await_message(client);
    }
}
