package dev.slurmvis.rfb;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/** Agrees on the version and logs in. */
public final class Handshake {
    public static final String VERSION = "RFB 003.008\n";
    public static final int NO_AUTHENTICATION = 1;
    public static final int VNC_AUTHENTICATION = 2;
    private static final int MAX_REASON = 4096;

    private Handshake() {}

    /** Logs in on a connected socket, for a caller that speaks the rest itself. The server then awaits ClientInit. */
    public static void logIn(Socket socket, String password, Duration timeout) throws IOException {
        logIn(new Wire(socket, timeout), password);
    }

    static void logIn(Wire wire, String password) throws IOException {
        // Speaking first saves the 100 ms for which libvncserver waits to see whether a WebSocket request comes.
        wire.out().writeBytes(VERSION);
        wire.out().flush();
        String greeting = new String(wire.bytes(VERSION.length()), US_ASCII);
        if (!greeting.matches("RFB \\d{3}\\.\\d{3}\n") || greeting.compareTo(VERSION) < 0) {
            throw new ProtocolException("The server does not speak RFB 3.8");
        }

        requirePassword(wire);
        wire.out().writeByte(VNC_AUTHENTICATION);
        wire.out().flush();
        wire.out().write(answer(wire.bytes(16), password));
        wire.out().flush();
        if (wire.s32() != 0) {
            throw new PasswordRefusedException(reason(wire));
        }
    }

    private static void requirePassword(Wire wire) throws IOException {
        var offered = new BitSet();
        for (byte type : wire.bytes(wire.u8())) {
            offered.set(Byte.toUnsignedInt(type));
        }
        if (offered.isEmpty()) {
            throw new ProtocolException("The VNC server refused the connection: " + reason(wire));
        }
        // Even beside a password, this offer leaves the desktop open to everyone.
        if (offered.get(NO_AUTHENTICATION)) {
            throw new ProtocolException("The VNC server lets viewers in without a password");
        }
        if (!offered.get(VNC_AUTHENTICATION)) {
            throw new ProtocolException("The VNC server offers no password login, only security types " + offered);
        }
    }

    /** DES under the password's first eight bytes, each with its bits reversed. The protocol offers nothing better. */
    @SuppressWarnings("InsecureCryptoUsage")
    public static byte[] answer(byte[] challenge, String password) {
        byte[] key = Arrays.copyOf(password.getBytes(UTF_8), 8);
        for (int i = 0; i < key.length; i++) {
            key[i] = (byte) (Integer.reverse(key[i]) >>> 24);
        }
        try {
            Cipher des = Cipher.getInstance("DES/ECB/NoPadding");
            des.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "DES"));
            return des.doFinal(challenge);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This Java runtime has no DES, which VNC passwords need", e);
        }
    }

    private static String reason(Wire wire) throws IOException {
        return new String(wire.counted("reason", MAX_REASON), UTF_8);
    }
}
