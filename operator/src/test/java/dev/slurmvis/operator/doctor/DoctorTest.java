package dev.slurmvis.operator.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.NodeFitness;
import dev.slurmvis.api.SlurmSpec;
import dev.slurmvis.operator.slurm.Survey.Node;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoctorTest {
    private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final Report report = new Report(new PrintStream(printed, true, UTF_8));

    private static NodeFitness fitness(String node, Duration age, NodeFitness.Finding... findings) {
        return new NodeFitness(
                node, node, NOW.minus(age), "580.1", List.of(), "nvidia", 2, Map.of(), List.of(findings));
    }

    @Test
    void fitnessThatIsOldMissingOrBrokenIsAnError() {
        List<NodeFitness> served = new NodeCheck(report, NOW)
                .check(
                        Set.of("fit", "old", "silent", "broken", "unfit"),
                        Map.of(
                                "node-fit", JSON.asJson(fitness("fit", Duration.ofMinutes(70))),
                                "node-old", JSON.asJson(fitness("old", Duration.ofHours(5))),
                                "node-unfit",
                                        JSON.asJson(fitness(
                                                "unfit",
                                                Duration.ZERO,
                                                new NodeFitness.Finding(true, "No\033 driver."))),
                                "node-broken", "{\"node\": \"broken\"}",
                                "node-gone", "{}"));

        assertThat(served).extracting(NodeFitness::node).containsExactlyInAnyOrder("fit", "old", "unfit");
        assertThat(report.conclude()).isOne();
        assertThat(printed.toString(UTF_8))
                .contains(
                        "ok       node fit: ",
                        "ERROR    node old: Its fitness is stale: 5 hours",
                        "ERROR    node silent: ",
                        "ERROR    node broken: ",
                        "ERROR    node unfit: No  driver.",
                        "WARNING  ConfigMap node-gone: ",
                        "Errors: 4. Warnings: 1.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                   | 1 | ERROR    GPU nodes with no agent: vis2.
            {partition: compute} | 1 | ERROR    GPU nodes with no agent: hpc1.
            {partition: small}   | 0 | WARNING  GPU nodes with no agent: vis2, hpc1.
            {constraint: agent}  | 0 | WARNING  GPU nodes with no agent: vis2, hpc1.
            """)
    void aNodeWithNoAgentIsAnErrorWhereSessionsGoByDefault(String defaults, int exitCode, String line) {
        new Coverage(
                        JSON.unmarshal("---\n" + defaults, SlurmSpec.class),
                        List.of(fitness("VIS1.example.org", Duration.ZERO)))
                .check(
                        List.of(
                                new Node("vis1", "vis1", true, List.of("vis", "small")),
                                new Node("vis2", "vis2", true, List.of("vis")),
                                new Node("hpc1", "hpc1", true, List.of("compute")),
                                new Node("cpu1", "cpu1", false, List.of("vis"))),
                        report);

        assertThat(report.conclude()).isEqualTo(exitCode);
        assertThat(printed.toString(UTF_8)).contains(line);
    }
}
