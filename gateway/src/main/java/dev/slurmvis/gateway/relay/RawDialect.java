package dev.slurmvis.gateway.relay;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.net.Socket;

/** Bytes as they come, for a protocol in which the client speaks first. An empty message tells it that it may. */
final class RawDialect implements Dialect {
    @Override
    public void introduce(Socket node) {}

    @Override
    public void begin(Line line) {
        line.toClient(Unpooled.EMPTY_BUFFER);
    }

    @Override
    public void fromClient(ByteBuf bytes, Line line) {
        line.toNode(bytes.readBytes(bytes.readableBytes()));
    }
}
