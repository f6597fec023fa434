package dev.slurmvis.gateway.relay;

import dev.slurmvis.rfb.Handshake;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.net.Socket;

/** The gateway logs in to x11vnc itself, greets the viewer as a server would, and then checks what the viewer sends. */
final class VncDialect implements Dialect {
    private final String password;
    private final ViewerHandshake handshake;
    private final ViewerMessages messages;

    VncDialect(String password, ViewerHandshake handshake, ViewerMessages messages) {
        this.password = password;
        this.handshake = handshake;
        this.messages = messages;
    }

    @Override
    public void introduce(Socket node) throws IOException {
        Handshake.logIn(node, password, Dialer.TIMEOUT);
    }

    @Override
    public void begin(Line line) {
        handshake.begin(line);
    }

    @Override
    public void fromClient(ByteBuf bytes, Line line) throws IOException {
        if (handshake.advance(bytes, line)) {
            messages.forward(bytes, line);
        }
    }
}
