package dev.slurmvis.agent.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Makes reverse connections, over an ssh line that the job holds to the login node. ParaView's dialling side tells its
 * id to whoever listens, so a script at the far end first makes sure that the listener is the user's own.
 */
record Dialler(Greeting greeting, Path portFile, Runnable onLineUp) {
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(500);
    private static final int ANSWER_MILLIS = 60_000;

    /** Returns once the user's client has answered and accepted. */
    void dial(SocketChannel line) throws IOException, InterruptedException {
        line.socket().setSoTimeout(ANSWER_MILLIS);
        InputStream in = line.socket().getInputStream();
        OutputStream out = line.socket().getOutputStream();
        try (InputStream script = requireNonNull(Dialler.class.getResourceAsStream("pick-up.sh"))) {
            script.transferTo(out);
        }
        // Nothing announces a new listener on another machine. The port is read each time, since it can be edited.
        while (!isListening(in, out)) {
            Thread.sleep(BETWEEN_TRIES.toMillis());
        }
        for (Message message : greeting.opening()) {
            out.write(message.bytes());
            if (!Message.read(in).equals(message)) {
                throw new IOException("the client speaks another version of the protocol");
            }
        }
        for (Message message : greeting.identity()) {
            out.write(message.bytes());
        }
        if (!Message.read(in).equals(Greeting.Verdict.WELCOME.message())) {
            throw new IOException(
                    "the client refused: it is not ParaView " + greeting.version() + ", or has another connect id");
        }
    }

    private boolean isListening(InputStream in, OutputStream out) throws IOException {
        out.write((Files.readString(portFile).strip() + "\n").getBytes(UTF_8));
        // Login scripts may print anything before the answer.
        StringBuilder text = new StringBuilder();
        for (int next = in.read(); next >= 0; next = in.read()) {
            text.append((char) next).delete(0, Math.max(0, text.length() - 20));
            if (text.toString().matches("(?s).*slurmvis-(yes|no)\n")) {
                onLineUp.run();
                return text.toString().endsWith("yes\n");
            }
        }
        throw new EOFException();
    }
}
