package dev.slurmvis.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.MDC;

class DaemonTest {
    record Settings(String name, int port) {}

    @Test
    void aLogEntryIsOneLineOfJsonWithItsContext() throws IOException {
        LogRecord entry = new LogRecord(Level.WARNING, "two\n\"lines\" {0}");
        entry.setThrown(new IOException("broken"));
        String line;
        try (var context = MDC.putCloseable("session", "alice/scene")) {
            line = new JsonLog().format(entry);
        }

        JsonNode json = new ObjectMapper().readTree(line);
        assertThat(line.lines()).hasSize(1);
        assertThat(json.get("level").asText()).isEqualTo("warn");
        assertThat(json.get("message").asText()).isEqualTo("two\n\"lines\" {0}");
        assertThat(json.get("session").asText()).isEqualTo("alice/scene");
        assertThat(json.get("error").asText()).contains("IOException: broken");
    }

    @Test
    void servesHealthReadinessAndMetrics() throws Exception {
        var metrics = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        metrics.counter("things").increment();
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (var server = new StatusServer(address, () -> true, () -> false, metrics)) {
            assertThat(get(server, "/healthz").statusCode()).isEqualTo(200);
            assertThat(get(server, "/readyz").statusCode()).isEqualTo(503);
            assertThat(get(server, "/metrics").body()).contains("things_total 1");
        }
    }

    @Test
    void readsYamlAndJsonAndNamesWhatIsWrong(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("config");
        for (String text : List.of("name: a\nport: 1\n", "{\"name\": \"a\", \"port\": 1}")) {
            assertThat(ConfigFile.read(Files.writeString(file, text), Settings.class))
                    .isEqualTo(new Settings("a", 1));
        }
        assertThatThrownBy(() -> ConfigFile.read(Files.writeString(file, "name: a\n"), Settings.class))
                .hasMessageContainingAll(file.toString(), "port");
    }

    private static HttpResponse<String> get(StatusServer server, String path) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://localhost:" + server.port() + path))
                .timeout(Duration.ofSeconds(10))
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }
}
