package dev.slurmvis.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.e2e.support.Command;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Applies every block of YAML in the manual: whole manifests, parts of a session, and values for the chart. */
@LabTest
class ManualIT {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```yaml\n(.*?)^```");
    private static final Pattern NAME = Pattern.compile("name: ([-a-z0-9]+)");
    private static final String HEAD =
            "apiVersion: slurmvis.dev/v1alpha1\nkind: VisSession\nmetadata: {name: manual}\n";

    static List<Named<String>> blocks() throws IOException {
        List<Named<String>> blocks = new ArrayList<>();
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            for (Path page : Stream.concat(
                            Stream.of(Path.of("README.md")),
                            docs.filter(Files::isRegularFile).sorted())
                    .toList()) {
                BLOCK.matcher(Files.readString(page))
                        .results()
                        .forEach(block -> blocks.add(Named.of(page.toString(), block.group(1))));
            }
        }
        blocks.add(Named.of("site.yaml", Files.readString(Path.of("examples/values/site.yaml"))));
        return blocks;
    }

    @ParameterizedTest
    @MethodSource("blocks")
    void itIsAccepted(String yaml, Lab lab) {
        if (yaml.contains("kind: VisSession")) {
            isPlannedAndPutToSlurm(yaml, lab);
        } else if (yaml.startsWith("spec:")) {
            isPlannedAndPutToSlurm(HEAD + yaml, lab);
        } else if (yaml.startsWith("apiVersion:")) {
            isAcceptedByTheServer(yaml);
        } else {
            isAcceptedByTheServer(Command.of("e2e/lab", "helm", "template", "slurmvis", "charts/slurmvis")
                    .reading(yaml)
                    .run("--namespace=" + Lab.NAMESPACE, "--values=e2e/cluster/values.yaml", "--values=-", "--no-hooks")
                    .output());
        }
    }

    /** The manual's cluster is larger than the lab, so Slurm may refuse what the operator has accepted. */
    private static void isPlannedAndPutToSlurm(String manifest, Lab lab) {
        lab.repairAfterTest(() -> lab.login().sh("scontrol update partition=vis state=up"));
        lab.login().sh("scontrol update partition=vis state=down");
        lab.apply(manifest, "--as=alice", "--namespace=alice").output();
        Session session = lab.existingSession(
                "alice",
                NAME.matcher(manifest).results().findFirst().orElseThrow().group(1));

        SessionStatus status = session.await("an answer", now -> !"Submitting".equals(now.reason()));
        assertThat(status.reason())
                .as(status.message())
                .isIn("Scheduling", "PartitionUnavailable", "ImpossibleRequest", "DependencyFailed");
    }

    /** Nothing is stored, since these would replace the lab's own tenant or release. */
    private static void isAcceptedByTheServer(String manifests) {
        assertThat(Command.of("e2e/lab", "kubectl", "apply", "--server-side", "--force-conflicts", "--dry-run=server")
                        .reading(manifests)
                        .run("--filename=-")
                        .output())
                .contains("serverside-applied");
    }
}
