package dev.slurmvis.e2e.bench;

import static org.awaitility.Awaitility.await;

import dev.slurmvis.api.Links;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the gateway costs, beside a direct connection and websockify. */
@LabTest
class GatewayBench {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int FRAMES = 100;
    private static final int MOVES = 400;

    @Test
    void compare(Lab lab) throws IOException {
        Session session = lab.session("alice", "bench", "display: {resolution: 1920x1080}")
                .awaitReady();
        var node =
                new InetSocketAddress(session.node().address(), session.node().vncPort());
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Process websockify = new ProcessBuilder(
                        "websockify", "127.0.0.1:" + port, node.getHostString() + ":" + node.getPort())
                .start();
        lab.afterTest(websockify::destroy);
        await().ignoreExceptions()
                .atMost(TIMEOUT)
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
        ProcessHandle gateway = ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").endsWith("dev.slurmvis.gateway.Main"))
                .findAny()
                .orElseThrow();
        String socket = session.status().endpoints().web().url().replaceFirst("http", "ws") + "/vnc-password";

        try (RfbClient direct = RfbClient.connect(node, session.password(), TIMEOUT);
                RfbClient ours =
                        RfbClient.connect(bridge(socket, session.secret(Links.TOKEN)), session.password(), TIMEOUT);
                RfbClient theirs =
                        RfbClient.connect(bridge("ws://127.0.0.1:" + port, null), session.password(), TIMEOUT)) {
            megabytesPerCpuSecond(ours, gateway); // For the JIT.
            double ourRate = megabytesPerCpuSecond(ours, gateway);
            double theirRate = megabytesPerCpuSecond(theirs, websockify.toHandle());
            var directly = new Figures();
            var relayed = new Figures();
            for (int i = 0; i < MOVES; i++) {
                directly.add(roundTrip(direct, i));
                relayed.add(roundTrip(ours, i));
            }
            String added = "%.2f ms more than direct, %s".formatted(relayed.median() - directly.median(), directly);
            Figures.row("Pointer and one pixel through the gateway, ms", relayed, "", "", added);
            String ratio = "%.1f times websockify's %.0f".formatted(ourRate / theirRate, theirRate);
            Figures.row("MB relayed for each CPU-second", Math.round(ourRate), "", "", ratio);
        }
    }

    /** A move of the pointer, and a request for one pixel, until that pixel is here. */
    private static double roundTrip(RfbClient viewer, int turn) throws IOException {
        long began = System.nanoTime();
        viewer.pointer(10 + turn % 2, 10, 0);
        viewer.capture(0, 0, 1, 1);
        return (System.nanoTime() - began) / 1e6;
    }

    private static double megabytesPerCpuSecond(RfbClient viewer, ProcessHandle relay) throws IOException {
        double before = cpuSeconds(relay);
        for (int i = 0; i < FRAMES; i++) {
            viewer.capture();
        }
        return 4e-6 * FRAMES * viewer.width() * viewer.height() / (cpuSeconds(relay) - before);
    }

    private static double cpuSeconds(ProcessHandle relay) {
        return Stream.concat(Stream.of(relay), relay.descendants())
                .mapToDouble(process ->
                        process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3)
                .sum();
    }

    /** Lets one RFB client use a WebSocket. Its own delay counts against the relay. */
    private static InetSocketAddress bridge(String uri, String token) throws IOException {
        var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        new Thread(() -> {
                    try (server;
                            Socket client = server.accept()) {
                        carry(client, uri, token);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .start();
        return (InetSocketAddress) server.getLocalSocketAddress();
    }

    private static void carry(Socket client, String uri, String token) throws IOException {
        client.setTcpNoDelay(true);
        var greeted = new CompletableFuture<Boolean>();
        WebSocket socket = HttpClient.newBuilder()
                .executor(Runnable::run)
                .build()
                .newWebSocketBuilder()
                .buildAsync(URI.create(uri), new WebSocket.Listener() {
                    @Override
                    public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
                        byte[] bytes = new byte[data.remaining()];
                        data.get(bytes);
                        try {
                            client.getOutputStream().write(bytes);
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                        greeted.complete(true);
                        from.request(1);
                        return null;
                    }
                })
                .join();
        if (token != null) {
            socket.sendText(token, true).join();
        }
        greeted.join();
        byte[] chunk = new byte[4096];
        for (int count; (count = client.getInputStream().read(chunk)) >= 0; ) {
            socket.sendBinary(ByteBuffer.wrap(chunk, 0, count), true).join();
        }
        socket.abort();
    }
}
