package dev.slurmvis.operator.slurm;

import static dev.slurmvis.operator.slurm.RestSlurmTest.REQUEST;
import static dev.slurmvis.operator.slurm.RestSlurmTest.failure;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.slurmvis.operator.slurm.SlurmException.Kind;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Versions, failover, TLS and credentials. */
class RestdTest {
    private final SimpleMeterRegistry metrics = new SimpleMeterRegistry();
    private Tokens tokens = user -> "token";
    private Path caFile;

    @TempDir
    Path folder;

    @Test
    void usesTheNewestVersionAndLooksAgainAfterAnUpgrade() throws Exception {
        try (Replay restd = new Replay().with("job-running", "job-running")) {
            restd.newestVersion = 42;
            Slurm slurm = client(restd.url());
            slurm.job("alice", 45);
            restd.oldestVersion = 43;
            restd.newestVersion = 46;
            assertThat(failure(() -> slurm.job("alice", 45)).kind()).isEqualTo(Kind.UNSUPPORTED);
            slurm.job("alice", 45);

            assertThat(restd.requests)
                    .extracting(Replay.Request::line)
                    .containsExactly("GET /slurm/v0.0.42/job/45", "GET /slurm/v0.0.45/job/45");
        }
    }

    @Test
    void refusesAnOldSlurmByName() throws Exception {
        try (Replay restd = new Replay()) {
            restd.newestVersion = restd.oldestVersion = 38;

            assertThat(failure(() -> client(restd.url()).submit(REQUEST))).hasMessageContaining("Slurm 23.11 or later");
        }
    }

    @Test
    void failsOverAndStaysWithTheServerThatWorks() throws Exception {
        String closed;
        try (Replay gone = new Replay()) {
            closed = gone.url();
        }
        try (Replay cutOff = new Replay().with("down-submit");
                Replay good = new Replay().with("submit-full", "job-running")) {
            Slurm slurm = client(closed, cutOff.url(), good.url() + "/");

            assertThat(slurm.submit(REQUEST).id()).isEqualTo(45);
            assertThat(slurm.job("alice", 45)).isPresent();
            assertThat(cutOff.requests).hasSize(1);
            assertThat(metrics.get("slurmvis.slurm.calls")
                            .tags("operation", "submit", "outcome", "unreachable")
                            .timer()
                            .count())
                    .isOne();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"frozen-submit", Replay.HANG_UP})
    void aSubmitThatMayHaveArrivedIsNotSentAgain(String reply) throws Exception {
        try (Replay first = new Replay().with(reply);
                Replay second = new Replay().with("job-running")) {
            Slurm slurm = client(first.url(), second.url());

            assertThat(failure(() -> slurm.submit(REQUEST)).kind()).isEqualTo(Kind.UNANSWERED);
            assertThat(first.requests).hasSize(1);
            assertThat(second.requests).isEmpty();
            assertThat(slurm.job("alice", 45)).isPresent();
        }
    }

    @Test
    void signsAShortTokenForTheUserWithTheKeyOfTheMoment() throws Exception {
        Path key = folder.resolve("key");
        Instant now = Instant.parse("2027-01-01T00:00:00Z");
        tokens = Tokens.signedWith(key, InstantSource.fixed(now));
        try (Replay restd = new Replay().with("job-running", "job-running")) {
            Slurm slurm = client(restd.url());
            // Raw bytes count, white space at the ends included.
            for (String secret : List.of("a".repeat(32), " " + "b".repeat(32) + "\n")) {
                Files.writeString(key, secret);
                slurm.job("alice", 45);

                SignedJWT token =
                        SignedJWT.parse(restd.requests.remove(0).headers().getFirst("X-SLURM-USER-TOKEN"));
                assertThat(token.verify(new MACVerifier(secret))).isTrue();
                assertThat(token.getJWTClaimsSet().getClaim("sun")).isEqualTo("alice");
                assertThat(token.getJWTClaimsSet().getExpirationTime().toInstant())
                        .isEqualTo(now.plusSeconds(120));
            }
        }
    }

    @Test
    void takesATokenAsScontrolPrintsItAndNeverQuotesABadOne() throws Exception {
        Path file = folder.resolve("token");

        assertThat(Tokens.of(Files.writeString(file, "SLURM_JWT=a.b-c.d_e\r\n")).forUser("alice"))
                .isEqualTo("a.b-c.d_e");
        assertThat(failure(
                        () -> Tokens.of(Files.writeString(file, "hush\nhush")).forUser("alice")))
                .hasMessageNotContaining("hush");
    }

    @Test
    void trustsAPrivateAuthorityOnlyWhenToldTo() throws Exception {
        Path store = folder.resolve("store.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-alias",
                        "restd",
                        "-dname",
                        "CN=restd",
                        "-ext",
                        "san=dns:localhost",
                        "-storepass",
                        "changeit",
                        "-keystore",
                        store.toString())
                .start();
        assertThat(keytool.waitFor(60, TimeUnit.SECONDS)).isTrue();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "changeit".toCharArray());
        KeyManagerFactory identity = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        identity.init(keys, "changeit".toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(identity.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create(Replay.ANY_PORT, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));

        try (Replay restd = new Replay(server).with("job-running")) {
            assertThat(failure(() -> client(restd.url()).job("alice", 45)).kind())
                    .isEqualTo(Kind.UNREACHABLE);

            caFile = Files.writeString(
                    folder.resolve("ca.crt"),
                    "-----BEGIN CERTIFICATE-----\n"
                            + Base64.getMimeEncoder()
                                    .encodeToString(keys.getCertificate("restd").getEncoded())
                            + "\n-----END CERTIFICATE-----\n");
            assertThat(client(restd.url()).job("alice", 45)).isPresent();
        }
    }

    private Slurm client(String... urls) throws Exception {
        return new RestSlurm(
                new Restd(List.of(urls), HttpClients.create(Duration.ofSeconds(10), caFile), tokens, 1000, metrics),
                RestSlurmTest.SCRIPT);
    }
}
