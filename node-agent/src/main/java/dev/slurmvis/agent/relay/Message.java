package dev.slurmvis.agent.relay;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;

/** One message of VTK's socket protocol: a tag, a size and the data, in the byte order of x86 and Arm. */
record Message(int tag, ByteBuffer data) {
    static final int HEADER = 8;
    /** Far above anything in a handshake; nothing later is parsed. */
    static final int MAX_DATA = 200;

    static Message ofInt(int tag, int value) {
        return new Message(
                tag, ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(0, value));
    }

    /** Takes a message from the buffer, if all of it is there. */
    static Optional<Message> take(ByteBuffer buffer) throws IOException {
        if (buffer.remaining() < HEADER) {
            return Optional.empty();
        }
        buffer.order(ByteOrder.LITTLE_ENDIAN);
        int size = buffer.getInt(buffer.position() + 4);
        if (size < 0 || size > MAX_DATA) {
            throw new IOException("this is not ParaView's handshake");
        }
        if (buffer.remaining() < HEADER + size) {
            return Optional.empty();
        }
        int tag = buffer.getInt();
        byte[] data = new byte[buffer.getInt()];
        buffer.get(data);
        return Optional.of(new Message(tag, ByteBuffer.wrap(data)));
    }

    /** Reads exactly one message, and nothing of what follows. */
    static Message read(InputStream in) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(HEADER + MAX_DATA);
        for (int next = in.read(); next >= 0; next = in.read()) {
            Optional<Message> message = take(buffer.put((byte) next).duplicate().flip());
            if (message.isPresent()) {
                return message.get();
            }
        }
        throw new EOFException("the handshake broke off");
    }

    byte[] bytes() {
        return ByteBuffer.allocate(HEADER + data.capacity())
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(tag)
                .putInt(data.capacity())
                .put(data.duplicate())
                .array();
    }
}
