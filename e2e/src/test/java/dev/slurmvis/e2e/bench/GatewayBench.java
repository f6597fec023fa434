package dev.slurmvis.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.slurmvis.api.Links;
import dev.slurmvis.e2e.support.Command;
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
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the gateway costs, beside a direct connection and websockify. */
@LabTest
class GatewayBench {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int FRAMES = 300;
    private static final int MOVES = 400;

    @Test
    void compare(Lab lab) throws IOException, InterruptedException {
        Session session = lab.session("alice", "bench", "display: {resolution: 1920x1080}")
                .awaitReady();
        var node =
                new InetSocketAddress(session.node().address(), session.node().vncPort());
        ProcessHandle gateway = ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").endsWith("dev.slurmvis.gateway.Main"))
                .findAny()
                .orElseThrow();
        String target = node.getHostString() + ":" + node.getPort();
        ProcessHandle websockify = beside(gateway, lab, 30081, "websockify", "30081", target);
        ProcessHandle socat = beside(
                gateway,
                lab,
                30082,
                "socat",
                "-b262144",
                "TCP-LISTEN:30082,fork,reuseaddr,nodelay",
                "TCP:" + target + ",nodelay");
        String socket = session.status().endpoints().web().url().replaceFirst("http", "ws") + "/vnc-password";

        try (RfbClient direct = RfbClient.connect(node, session.password(), TIMEOUT);
                RfbClient plain =
                        RfbClient.connect(new InetSocketAddress("10.213.0.10", 30082), session.password(), TIMEOUT);
                RfbClient ours =
                        RfbClient.connect(bridge(socket, session.secret(Links.TOKEN)), session.password(), TIMEOUT);
                RfbClient theirs =
                        RfbClient.connect(bridge("ws://10.213.0.10:30081", null), session.password(), TIMEOUT)) {
            megabytesPerCpuSecond(ours, gateway); // For the JIT.
            double ourRate = megabytesPerCpuSecond(ours, gateway);
            double theirRate = megabytesPerCpuSecond(theirs, websockify);
            Figures.row(
                    "MB for each CPU-second of socat, which only copies",
                    Math.round(megabytesPerCpuSecond(plain, socat)));
            Figures.row(
                    "A whole 1080p frame through the gateway, ms",
                    frames(ours),
                    "",
                    "",
                    "websockify: " + frames(theirs));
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
        Figures.row(
                "The gateway's growth under a viewer that asks and never reads, MiB", growth(gateway, socket, session));
    }

    /** In the gateway's own network, behind a node port like its own, so that the kernel has the same work for each. */
    private static ProcessHandle beside(ProcessHandle gateway, Lab lab, int port, String... command)
            throws IOException {
        Process relay = new ProcessBuilder(Command.of("nsenter", "--net", "--target=" + gateway.pid())
                        .with(command)
                        .words())
                .start();
        lab.afterTest(relay::destroy);
        lab.apply("""
                        apiVersion: v1
                        kind: Service
                        metadata: {name: relay-%d, namespace: slurmvis}
                        spec:
                          type: NodePort
                          selector: {app.kubernetes.io/name: slurmvis-gateway}
                          ports: [{port: %1$d, nodePort: %1$d}]
                        """.formatted(port)).output();
        await().ignoreExceptions().atMost(TIMEOUT).untilAsserted(() -> new Socket("10.213.0.10", port).close());
        return relay.toHandle();
    }

    private static double growth(ProcessHandle gateway, String uri, Session session)
            throws IOException, InterruptedException {
        Command resident = Command.of("ps", "-o", "rss=", "-p", "" + gateway.pid());
        long before = Long.parseLong(resident.run().output());
        WebSocket deaf = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(URI.create(uri.replace("vnc-password", "vnc")), new WebSocket.Listener() {
                    @Override
                    public void onOpen(WebSocket opened) {}
                })
                .join();
        deaf.sendText(session.secret(Links.TOKEN), true).join();
        Thread.sleep(1000);
        deaf.sendBinary(ByteBuffer.wrap("RFB 003.008\n\1\1".getBytes(UTF_8)), true)
                .join();
        for (int i = 0; i < 100; i++) {
            // A request for the whole screen, which is 8 MB.
            deaf.sendBinary(ByteBuffer.wrap(HexFormat.of().parseHex("03000000000007800438")), true)
                    .join();
            Thread.sleep(100);
        }
        long after = Long.parseLong(resident.run().output());
        deaf.abort();
        return (after - before) / 1024.0;
    }

    /** A move of the pointer, and a request for one pixel, until that pixel is here. */
    private static double roundTrip(RfbClient viewer, int turn) throws IOException {
        long began = System.nanoTime();
        viewer.pointer(10 + turn % 2, 10, 0);
        viewer.capture(0, 0, 1, 1);
        return (System.nanoTime() - began) / 1e6;
    }

    private static Figures frames(RfbClient viewer) throws IOException {
        var millis = new Figures();
        for (int i = 0; i < 50; i++) {
            long began = System.nanoTime();
            viewer.capture();
            millis.add((System.nanoTime() - began) / 1e6);
        }
        return millis;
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
