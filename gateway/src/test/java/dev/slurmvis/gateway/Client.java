package dev.slurmvis.gateway;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;

/** A socket to the gateway. It reads nothing until a test asks for a message or the close. */
final class Client implements WebSocket.Listener {
    static final HttpClient HTTP = HttpClient.newHttpClient();

    private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private final CompletableFuture<Integer> closed = new CompletableFuture<>();
    private final WebSocket socket;

    Client(int port, String purpose, String origin) {
        socket = HTTP.newWebSocketBuilder()
                .header("Origin", origin)
                .buildAsync(URI.create("ws://127.0.0.1:" + port + "/s/alice/scene/" + purpose), this)
                .orTimeout(20, SECONDS)
                .join();
    }

    Client say(String text) {
        socket.sendText(text, true).join();
        return this;
    }

    Client send(String hex) {
        socket.sendBinary(ByteBuffer.wrap(HexFormat.of().parseHex(hex)), true).join();
        return this;
    }

    /** Text as it is, and bytes in hexadecimal. */
    String next() throws InterruptedException {
        socket.request(1);
        return messages.poll(20, SECONDS);
    }

    int closeCode() {
        socket.request(Long.MAX_VALUE);
        return closed.orTimeout(20, SECONDS).join();
    }

    @Override
    public void onOpen(WebSocket opened) {}

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        messages.add(text.toString());
        return null;
    }

    @Override
    public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
        byte[] bytes = new byte[data.remaining()];
        data.get(bytes);
        messages.add(HexFormat.of().formatHex(bytes));
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
        closed.complete(code);
        return null;
    }
}
