package dev.slurmvis.gateway;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.slurmvis.api.Links;
import dev.slurmvis.gateway.access.FailureLimit;
import dev.slurmvis.rfb.Handshake;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocketHandshakeException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The whole gateway on loopback, between a real WebSocket and a socket that plays x11vnc. */
@Timeout(60)
class GatewayTest {
    private static final String URL = "https://vis.example.org";
    private static final HexFormat HEX = HexFormat.of();
    private static final String KEY = "0401000000000061";
    private static final String UPDATE_REQUEST = "03000000000000100010";

    private final FakeCluster cluster = new FakeCluster();
    private ServerSocket node;
    private Gateway gateway;

    @BeforeEach
    void start() throws IOException {
        node = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        node.setSoTimeout(20_000);
        cluster.set("Running", 0, node.getLocalPort(), Map.of());
        gateway = gateway(node.getLocalPort());
    }

    private Gateway gateway(int firstVncPort) throws IOException {
        return new Gateway(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                new GatewayConfig("info", 0, 0, URL, 0, 100, "sessions", firstVncPort),
                cluster,
                new SimpleMeterRegistry());
    }

    @AfterEach
    void stop() throws IOException {
        gateway.close();
        node.close();
    }

    private Client open(String purpose, String token) {
        return new Client(gateway.port(), purpose, URL).say(token);
    }

    /** Plays both handshakes to their end, and checks the password that the gateway gives. */
    private Socket join(Client viewer, String password) throws Exception {
        Socket vnc = node.accept();
        vnc.setSoTimeout(20_000);
        String version = HEX.formatHex(Handshake.VERSION.getBytes(US_ASCII));
        vnc.getOutputStream().write(HEX.parseHex(version + "0102" + "00".repeat(20)));
        assertThat(viewer.next()).isEqualTo(version);
        viewer.send(version + "01" + "00");
        assertThat(read(vnc, 30))
                .isEqualTo(version + "02" + HEX.formatHex(Handshake.answer(new byte[16], password)) + "01");
        return vnc;
    }

    private static String read(Socket socket, int bytes) throws IOException {
        return HEX.formatHex(socket.getInputStream().readNBytes(bytes));
    }

    @Test
    void inputPassesOnlyWithTheControlToken() throws Exception {
        Client owner = open("vnc", "all");
        try (Socket vnc = join(owner, "password")) {
            owner.send(KEY);
            assertThat(read(vnc, 8)).isEqualTo(KEY);
        }
        Client guest = open("vnc", "look");
        try (Socket vnc = join(guest, "watching")) {
            guest.send(KEY + UPDATE_REQUEST);
            assertThat(read(vnc, 10)).isEqualTo(UPDATE_REQUEST);
        }
        assertThat(open("paraview", "look").closeCode()).isEqualTo(4403);
    }

    @Test
    void onlyTheOwnerResizesAndABurstCostsTwoWrites() throws Exception {
        Client guest = open("events", "look");
        assertThat(guest.next()).contains("\"viewToken\":null").doesNotContain("watching");
        assertThat(guest.say("resize 640x480").say("nonsense").closeCode()).isEqualTo(4400);
        Client owner = open("events", "all");
        assertThat(owner.next()).contains("\"viewToken\":\"look\"").doesNotContain("password");

        owner.say("resize 800x600").say("resize 900x700").say("resize 99999x1");

        await().untilAsserted(() -> assertThat(cluster.sizes).containsExactly("800x600", "8192x200"));
    }

    @ParameterizedTest
    @CsvSource({"Failed, 0, , Failed", "Queued, 1, , Restarted", "Running, 0, again, Replaced"})
    void aTokenDiesWithItsRunOrAtARotation(String phase, int restarts, String rotation, String told) throws Exception {
        Client page = open("events", "all");
        page.next();
        Client viewer = open("vnc", "all");
        try (Socket vnc = join(viewer, "password")) {
            cluster.set(
                    phase, restarts, node.getLocalPort(), rotation == null ? Map.of() : Map.of(Links.ROTATE, rotation));

            assertThat(page.next()).contains("\"phase\":\"" + told + "\"");
            assertThat(viewer.closeCode()).isEqualTo(4410);
            assertThat(vnc.getInputStream().read()).isEqualTo(-1);
        }
        assertThat(open("events", "all").closeCode()).isEqualTo(4401);
    }

    @Test
    void guessingIsCutOff() {
        List<Client> guesses = Stream.generate(() -> open("events", "guess"))
                .limit(FailureLimit.BURST * 2)
                .toList();
        assertThat(guesses.stream().map(Client::closeCode)).containsOnly(4401, 4429);
    }

    @Test
    void itDialsOnlyANodesOwnAddressAndASessionsPort() throws IOException {
        cluster.addresses = List.of();
        assertThat(open("vnc", "all").closeCode()).isEqualTo(4409);

        cluster.addresses = List.of("127.0.0.1");
        gateway.close();
        gateway = gateway(node.getLocalPort() + 1);
        assertThat(open("vnc", "all").closeCode()).isEqualTo(4409);
    }

    @Test
    void anotherSitesPageIsRefused() {
        assertThatThrownBy(() -> new Client(gateway.port(), "vnc", "https://other.example.org"))
                .hasCauseInstanceOf(WebSocketHandshakeException.class);
    }

    @Test
    void aViewerThatReadsNothingHoldsBackTheNode() throws Exception {
        var written = new AtomicLong();
        try (Socket vnc = join(open("vnc", "all"), "password")) {
            var unused = CompletableFuture.runAsync(() -> {
                try {
                    while (written.addAndGet(1 << 16) < 1 << 28) {
                        vnc.getOutputStream().write(new byte[1 << 16]);
                    }
                } catch (IOException closedByTheTest) {
                    // The write never finishes by itself.
                }
            });
            // What does get out lies in the kernel's buffers of the two connections.
            await().during(Duration.ofSeconds(2)).until(() -> written.get() > 0 && written.get() < 64 << 20);
        }
    }

    @ParameterizedTest
    @CsvSource({"/s/alice/scene, 200", "/assets/licenses.txt, 200", "/assets/../web/app.js, 404", "/s/a/b/vnc, 400"})
    void files(String path, int status) throws Exception {
        HttpResponse<String> response = Client.HTTP.send(
                HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + gateway.port() + path))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.headers().firstValue("content-security-policy").orElseThrow())
                .contains("default-src 'none'");
    }
}
