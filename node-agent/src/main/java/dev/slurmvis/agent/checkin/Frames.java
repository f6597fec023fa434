package dev.slurmvis.agent.checkin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** The gate's wire format: a 4-byte big-endian size, then NUL-terminated fields. The first is the verb. */
public final class Frames {
    /** Room for the names of a thousand groups. */
    static final int MAX_INCOMING = 64 << 10;

    private Frames() {}

    public static List<String> read(InputStream in) throws IOException {
        DataInputStream data = new DataInputStream(in);
        int size = data.readInt();
        if (size <= 0 || size > MAX_INCOMING) {
            throw new IOException(
                    "a message of " + Integer.toUnsignedString(size) + " bytes; the limit is " + MAX_INCOMING);
        }
        byte[] body = new byte[size];
        data.readFully(body);
        if (body[size - 1] != 0) {
            throw new IOException("a message that ends inside a field");
        }
        return List.of(new String(body, 0, size - 1, UTF_8).split("\0", -1));
    }

    public static byte[] encode(List<String> fields) {
        if (fields.stream().anyMatch(field -> field.contains("\0"))) {
            throw new IllegalArgumentException("a field holds a NUL character");
        }
        byte[] body = (String.join("\0", fields) + "\0").getBytes(UTF_8);
        return ByteBuffer.allocate(4 + body.length)
                .putInt(body.length)
                .put(body)
                .array();
    }
}
