package dev.slurmvis.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Serves {@code /healthz}, {@code /readyz} and {@code /metrics}. */
public final class StatusServer implements AutoCloseable {
    private static final String TEXT = "text/plain; version=0.0.4; charset=utf-8";

    private final HttpServer server;

    // More than one thread, so that a scraper that stalls does not fail the kubelet's probes.
    private final ExecutorService threads = Executors.newFixedThreadPool(3);

    /** Starts serving. Port 0 takes any free port. */
    public StatusServer(
            InetSocketAddress address, BooleanSupplier healthy, BooleanSupplier ready, PrometheusMeterRegistry metrics)
            throws IOException {
        // The JDK's server has no other way to drop a client that never finishes its request.
        System.setProperty("sun.net.httpserver.maxReqTime", "5");
        server = HttpServer.create(address, 0);
        server.setExecutor(threads);
        serve("/healthz", () -> Reply.of(healthy.getAsBoolean()));
        serve("/readyz", () -> Reply.of(ready.getAsBoolean()));
        serve("/metrics", () -> new Reply(200, metrics.scrape()));
        server.start();
    }

    public int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(String path, Supplier<Reply> answer) {
        server.createContext(path, exchange -> {
            try (exchange) {
                Reply reply = answer.get();
                byte[] body = reply.body().getBytes(UTF_8);
                exchange.getResponseHeaders().set("Content-Type", TEXT);
                exchange.sendResponseHeaders(reply.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        });
    }

    private record Reply(int status, String body) {
        static Reply of(boolean ok) {
            return ok ? new Reply(200, "ok\n") : new Reply(503, "not ok\n");
        }
    }
}
