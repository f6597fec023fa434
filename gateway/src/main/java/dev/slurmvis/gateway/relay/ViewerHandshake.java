package dev.slurmvis.gateway.relay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.slurmvis.rfb.Handshake;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.net.ProtocolException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/** The server's side of the RFB handshake, in versions 3.3, 3.7 and 3.8, up to the viewer's ClientInit. */
final class ViewerHandshake {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String WRONG_PASSWORD = "The password is wrong";

    /** What the viewer must send next. */
    private enum Step {
        VERSION(12),
        SECURITY_TYPE(1),
        ANSWER(16),
        CLIENT_INIT(1),
        DONE(Integer.MAX_VALUE);

        final int length;

        Step(int length) {
            this.length = length;
        }
    }

    private final @Nullable String password;
    private final int securityType;
    private final Runnable onWrongPassword;
    private final byte[] challenge = new byte[Step.ANSWER.length];
    private Step step = Step.VERSION;
    private boolean version38;

    /** Without a password, the viewer is asked for none. */
    ViewerHandshake(@Nullable String password, Runnable onWrongPassword) {
        this.password = password;
        this.securityType = password == null ? Handshake.NO_AUTHENTICATION : Handshake.VNC_AUTHENTICATION;
        this.onWrongPassword = onWrongPassword;
    }

    void begin(Dialect.Line line) {
        line.toClient(Unpooled.copiedBuffer(Handshake.VERSION, US_ASCII));
    }

    /** Returns whether the handshake is over. */
    boolean advance(ByteBuf bytes, Dialect.Line line) throws ProtocolException {
        while (bytes.isReadable(step.length)) {
            ByteBuf said = bytes.readSlice(step.length);
            step = switch (step) {
                case VERSION -> offerSecurity(said.toString(US_ASCII), line);
                case SECURITY_TYPE -> {
                    if (said.readByte() != securityType) {
                        throw new ProtocolException("a security type that was not offered");
                    }
                    yield challenge(line);
                }
                case ANSWER -> check(ByteBufUtil.getBytes(said), line);
                case CLIENT_INIT, DONE -> {
                    // Always shared: a viewer that asked to be alone would throw the others out.
                    line.toNode(Unpooled.copyBoolean(true));
                    yield Step.DONE;
                }
            };
        }
        return step == Step.DONE;
    }

    private Step offerSecurity(String version, Dialect.Line line) throws ProtocolException {
        if (!version.matches("RFB 003\\.[0-9]{3}\n")) {
            throw new ProtocolException("not a VNC viewer");
        }
        version38 = version.equals(Handshake.VERSION);
        if (version38 || version.equals("RFB 003.007\n")) {
            line.toClient(Unpooled.buffer(2).writeByte(1).writeByte(securityType));
            return Step.SECURITY_TYPE;
        }
        // The protocol has any other version read as 3.3, in which the server chooses.
        line.toClient(Unpooled.copyInt(securityType));
        return challenge(line);
    }

    private Step challenge(Dialect.Line line) {
        if (password != null) {
            RANDOM.nextBytes(challenge);
            line.toClient(Unpooled.copiedBuffer(challenge));
            return Step.ANSWER;
        }
        if (version38) {
            line.toClient(Unpooled.copyInt(0));
        }
        return Step.CLIENT_INIT;
    }

    private Step check(byte[] answer, Dialect.Line line) throws ProtocolException {
        if (password != null && MessageDigest.isEqual(Handshake.answer(challenge, password), answer)) {
            line.toClient(Unpooled.copyInt(0));
            return Step.CLIENT_INIT;
        }
        onWrongPassword.run();
        ByteBuf refusal = Unpooled.buffer().writeInt(1);
        if (version38) {
            refusal.writeInt(WRONG_PASSWORD.length()).writeCharSequence(WRONG_PASSWORD, US_ASCII);
        }
        line.toClient(refusal);
        throw new ProtocolException(WRONG_PASSWORD);
    }
}
