package dev.slurmvis.plugin.reach;

import dev.slurmvis.plugin.Failure;
import dev.slurmvis.plugin.local.Terminal;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Carries each connection to a local port through a WebSocket of its own. */
public final class GatewayPort {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final int CHUNK = 64 * 1024;

    private final HttpClient http = HttpClient.newHttpClient();
    private final URI socket;
    private final String token;
    private final CompletableFuture<String> lost = new CompletableFuture<>();

    /** @param purpose the last part of the socket's path */
    public GatewayPort(String pageUrl, String purpose, String token) {
        this.socket = URI.create(pageUrl.replaceFirst("^http", "ws") + "/" + purpose);
        this.token = token;
    }

    public LocalPort open(int port) throws IOException {
        ServerSocket server = LocalPort.listen(port);
        inBackground(() -> {
            try {
                while (true) {
                    Socket client = server.accept();
                    inBackground(() -> carry(client));
                }
            } catch (IOException e) {
                lost.complete("the local port has closed: " + e.getMessage());
            }
        });
        return new LocalPort(server.getLocalPort(), lost, server);
    }

    private void carry(Socket client) {
        var downstream = new Downstream(client);
        WebSocket gateway = null;
        try (client) {
            client.setTcpNoDelay(true);
            gateway = dial(downstream);
            gateway.sendText(token, true).join();
            downstream.admitted.orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS).join();
            byte[] chunk = new byte[CHUNK];
            for (int count; (count = client.getInputStream().read(chunk)) >= 0; ) {
                gateway.sendBinary(ByteBuffer.wrap(chunk, 0, count), true).join();
            }
        } catch (IOException | CompletionException eitherEndHasGone) {
            // The viewer tells its user, and Downstream has passed on any reason that the gateway gave.
        } catch (Failure e) {
            Terminal.say(String.valueOf(e.getMessage()));
        } finally {
            if (gateway != null) {
                gateway.abort();
            }
        }
    }

    private WebSocket dial(Downstream downstream) {
        try {
            return http.newWebSocketBuilder()
                    .connectTimeout(TIMEOUT)
                    .buildAsync(socket, downstream)
                    .join();
        } catch (CompletionException e) {
            throw new Failure("Cannot reach the gateway at " + socket.getAuthority() + " (" + e.getCause()
                    + "). `--via ssh` goes without it.");
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        thread.start();
    }

    /** Asks for the next message only when the last is written, so a slow viewer holds back the gateway. */
    private final class Downstream implements WebSocket.Listener {
        private static final int REFUSED = 4401;
        private static final int REVOKED = 4410;

        final CompletableFuture<Boolean> admitted = new CompletableFuture<>();
        private final Socket client;

        Downstream(Socket client) {
            this.client = client;
        }

        @Override
        public @Nullable CompletionStage<?> onBinary(WebSocket gateway, ByteBuffer data, boolean last) {
            admitted.complete(true);
            byte[] bytes = new byte[data.remaining()];
            data.get(bytes);
            try {
                client.getOutputStream().write(bytes);
                gateway.request(1);
            } catch (IOException e) {
                hangUp();
            }
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onClose(WebSocket gateway, int code, String reason) {
            if (code == REFUSED || code == REVOKED) {
                lost.complete("the gateway says: " + reason);
            } else if (code != WebSocket.NORMAL_CLOSURE && !reason.isEmpty()) {
                Terminal.say("The gateway says: " + reason);
            }
            hangUp();
            return null;
        }

        @Override
        public void onError(WebSocket gateway, Throwable error) {
            hangUp();
        }

        private void hangUp() {
            admitted.complete(false);
            try {
                client.close();
            } catch (IOException e) {
                Terminal.say("Cannot close a local connection: " + e.getMessage());
            }
        }
    }
}
