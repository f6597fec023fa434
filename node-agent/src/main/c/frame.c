#include "gate.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* Above the largest resource that Kubernetes stores, so every command that a manifest holds fits. */
#define MAX_FRAME (4u << 20)

/* Returns a connection that has said who it is, or -1 while the agent is away. */
int call_agent(const char *verb, char **fields)
{
    int fd = connect_to(AGENT_SOCKET, SOCK_STREAM);
    if (fd < 0)
        return -1;
    /* Reads follow a poll, so this limits only an agent that stalls inside a frame. */
    struct timeval patience = {.tv_sec = 2};
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (!getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) && peer.uid == AGENT_UID && send_frame(fd, verb, fields))
        return fd;
    close(fd);
    return -1;
}

bool send_frame(int fd, const char *verb, char **fields)
{
    size_t size = strlen(verb) + 1;
    for (char **field = fields; field && *field; field++)
        size += strlen(*field) + 1;
    char *bytes = malloc(4 + size);
    if (!bytes)
        return false;
    uint32_t header = htonl((uint32_t)size);
    memcpy(bytes, &header, 4);
    char *end = stpcpy(bytes + 4, verb) + 1;
    for (char **field = fields; field && *field; field++)
        end = stpcpy(end, *field) + 1;
    bool sent = write_all(fd, bytes, 4 + size);
    free(bytes);
    return sent;
}

static bool read_all(int fd, void *data, size_t size)
{
    for (char *rest = data; size > 0;) {
        ssize_t got = read(fd, rest, size);
        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            return false;
        rest += got;
        size -= (size_t)got;
    }
    return true;
}

bool read_frame(int fd, struct frame *frame)
{
    *frame = (struct frame){0};
    uint32_t size;
    if (!read_all(fd, &size, 4) || (size = ntohl(size)) == 0 || size > MAX_FRAME)
        return false;
    frame->bytes = malloc(size);
    if (frame->bytes && read_all(fd, frame->bytes, size) && frame->bytes[size - 1] == '\0') {
        for (size_t i = 0; i < size; i++)
            frame->count += frame->bytes[i] == '\0';
        frame->field = calloc(frame->count + 1, sizeof *frame->field);
    }
    if (!frame->field) {
        free_frame(frame);
        return false;
    }
    char *next = frame->bytes;
    for (size_t i = 0; i < frame->count; i++, next += strlen(next) + 1)
        frame->field[i] = next;
    return true;
}

bool frame_is(const struct frame *frame, const char *verb, size_t least_fields)
{
    return frame->count > least_fields && !strcmp(frame->field[0], verb);
}

void free_frame(struct frame *frame)
{
    free(frame->bytes);
    free(frame->field);
    *frame = (struct frame){0};
}
