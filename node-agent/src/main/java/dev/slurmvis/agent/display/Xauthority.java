package dev.slurmvis.agent.display;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.SecureRandom;

/** An X authority file with one new cookie. */
public final class Xauthority {
    private static final int ANY_HOST = 0xffff;
    private static final byte[] PROTOCOL = "MIT-MAGIC-COOKIE-1".getBytes(UTF_8);
    private static final SecureRandom RANDOM = new SecureRandom();

    private Xauthority() {}

    /** It names no host and no display, since the server picks its number only after it has read the file. */
    public static byte[] create() {
        byte[] cookie = new byte[16];
        RANDOM.nextBytes(cookie);
        return ByteBuffer.allocate(10 + PROTOCOL.length + cookie.length)
                .putShort((short) ANY_HOST)
                .putShort((short) 0)
                .putShort((short) 0)
                .putShort((short) PROTOCOL.length)
                .put(PROTOCOL)
                .putShort((short) cookie.length)
                .put(cookie)
                .array();
    }
}
