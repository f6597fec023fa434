package dev.slurmvis.gateway.relay;

import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.net.Socket;

/** What a relay must know of the protocol that it carries. What the node sends is never looked at. */
interface Dialect {

    /** The two directions. Each takes over the buffer that it is given. */
    interface Line {
        void toClient(ByteBuf bytes);

        void toNode(ByteBuf bytes);
    }

    /** Runs on a thread that may block, as soon as the node has answered. */
    void introduce(Socket node) throws IOException;

    /** The client sends nothing before it has had a message. */
    void begin(Line line);

    /** Consumes what it can use. The rest comes again, with more behind it. */
    void fromClient(ByteBuf bytes, Line line) throws IOException;
}
