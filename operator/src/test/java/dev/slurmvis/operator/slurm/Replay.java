package dev.slurmvis.operator.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A slurmrestd on loopback that answers pings, and otherwise plays back recorded replies in order. */
final class Replay implements AutoCloseable {
    /** In place of a reply: takes the request and drops the connection. */
    static final String HANG_UP = "hang-up";

    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    record Request(String line, Headers headers, JsonNode body) {}

    final List<Request> requests = new CopyOnWriteArrayList<>();
    volatile int newestVersion = 45;
    volatile int oldestVersion = 42;

    private final HttpServer server;
    private final Queue<String> replies = new java.util.concurrent.ConcurrentLinkedQueue<>();

    Replay() throws IOException {
        this(HttpServer.create(ANY_PORT, 0));
    }

    Replay(HttpServer server) {
        this.server = server;
        server.createContext("/", this::answer);
        server.start();
    }

    Replay with(String... recordings) {
        replies.addAll(List.of(recordings));
        return this;
    }

    String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://localhost:"
                + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().toString();
            int version = Integer.parseInt(path.replaceFirst(".*/v0\\.0\\.(\\d+)/.*", "$1"));
            if (version > newestVersion || version < oldestVersion) {
                play(exchange, "unknown-version");
            } else if (path.endsWith("/ping")) {
                play(exchange, "ping");
            } else {
                requests.add(new Request(
                        exchange.getRequestMethod() + " " + path,
                        exchange.getRequestHeaders(),
                        new ObjectMapper().readTree(exchange.getRequestBody())));
                play(exchange, replies.remove());
            }
        }
    }

    private static void play(HttpExchange exchange, String recording) throws IOException {
        if (!recording.equals(HANG_UP)) {
            JsonNode reply = new ObjectMapper()
                    .readTree(Path.of("src/test/resources/slurm-26.05", recording + ".json")
                            .toFile());
            JsonNode body = reply.get("body");
            byte[] bytes = (body.isTextual() ? body.asText() : body.toString()).getBytes(UTF_8);
            exchange.sendResponseHeaders(reply.get("status").asInt(), bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }
}
