package dev.slurmvis.agent.relay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the dialling side of a ParaView connection says first. Each of its four opening messages (byte order, protocol
 * version, a hash, the size of ids) is answered in kind. Two more name the release and the id, and get a verdict.
 */
record Greeting(List<Message> opening, String version, String connectId, String backend) {
    static final int OPENING = 4;
    static final int MESSAGES = OPENING + 2;

    private static final int IDENTITY_TAG = 99_991;
    private static final Pattern IDENTITY =
            Pattern.compile("paraview-(\\d{1,3}\\.\\d{1,3})\\.(?:connect_id\\.(\\d+)\\.)?renderingbackend\\.(\\w+)\0");

    /** In the order of ParaView's own codes, so that the client shows its own explanation. */
    enum Verdict {
        WELCOME,
        OTHER_PROTOCOL,
        OTHER_VERSION,
        OTHER_ID,
        OTHER_BACKEND;

        Message message() {
            return Message.ofInt(99_990, List.of(values()).indexOf(this));
        }
    }

    static Greeting of(List<Message> messages) throws IOException {
        Matcher identity = IDENTITY.matcher(
                ISO_8859_1.decode(messages.get(MESSAGES - 1).data().duplicate()));
        if (!identity.matches()) {
            throw new IOException("this is not ParaView's handshake");
        }
        return new Greeting(
                List.copyOf(messages.subList(0, OPENING)),
                identity.group(1),
                requireNonNullElse(identity.group(2), ""),
                identity.group(3));
    }

    /** pvserver itself runs without an id, which would show in {@code ps}. */
    Greeting withId(String id) {
        return new Greeting(opening, version, id, backend);
    }

    List<Message> identity() {
        String id = connectId.isEmpty() ? "" : "connect_id." + connectId + ".";
        byte[] text = ("paraview-" + version + "." + id + "renderingbackend." + backend + "\0").getBytes(ISO_8859_1);
        return List.of(Message.ofInt(IDENTITY_TAG, text.length), new Message(IDENTITY_TAG, ByteBuffer.wrap(text)));
    }

    Verdict judge(Greeting client) {
        if (!version.equals(client.version)) {
            return Verdict.OTHER_VERSION;
        }
        if (!MessageDigest.isEqual(connectId.getBytes(UTF_8), client.connectId.getBytes(UTF_8))) {
            return Verdict.OTHER_ID;
        }
        if (!backend.equals(client.backend)) {
            return Verdict.OTHER_BACKEND;
        }
        return opening.equals(client.opening) ? Verdict.WELCOME : Verdict.OTHER_PROTOCOL;
    }
}
