package dev.slurmvis.rfb;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Plays a script to one client, once that client has spoken, and records all that the client says. */
final class ScriptedServer implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final CompletableFuture<byte[]> heard;

    ScriptedServer(Script script) throws IOException {
        heard = CompletableFuture.supplyAsync(() -> play(script), task -> new Thread(task).start());
    }

    RfbClient connect() throws IOException {
        return connect(Duration.ofSeconds(10));
    }

    RfbClient connect(Duration timeout) throws IOException {
        return RfbClient.connect((InetSocketAddress) listener.getLocalSocketAddress(), "password", timeout);
    }

    /** What the client sent after its version line, once it has hung up. */
    byte[] heard() throws Exception {
        return heard.get(10, TimeUnit.SECONDS);
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private byte[] play(Script script) {
        try (Socket client = listener.accept()) {
            client.getInputStream().readNBytes(12);
            client.getOutputStream().write(script.toBytes());
            if (script.hangsUp()) {
                client.shutdownOutput();
            }
            return client.getInputStream().readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
