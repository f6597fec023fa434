package dev.slurmvis.e2e.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.slurmvis.e2e.support.ApiServer;
import dev.slurmvis.e2e.support.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(ApiServer.Resolver.class)
class ChartIT {
    private final ApiServer server;

    ChartIT(ApiServer server) {
        this.server = server;
    }

    @Test
    void installsTheApiAndTheProfiles() {
        assertThat(server.helm().run("status", "slurmvis").output()).contains("STATUS: deployed");
        assertThat(server.kubectl()
                        .run("api-resources", "--api-group=slurmvis.dev", "--output=name")
                        .output()
                        .lines())
                .containsExactly("visprofiles.slurmvis.dev", "vissessions.slurmvis.dev", "vistenants.slurmvis.dev");
        assertThat(server.kubectl().run("get", "visprofiles", "--output=name").output())
                .contains("/desktop", "/blender");
    }

    /** Helm never upgrades what lies in a chart's crds folder, so ours must be templates. */
    @Test
    void anUpgradeBringsNewFields(@TempDir Path folder) throws IOException {
        String session = """
                apiVersion: slurmvis.dev/v1alpha1
                kind: VisSession
                metadata: {name: chart-test}
                spec: {nextField: x}
                """;
        Path next = folder.resolve("next");
        Command.of("cp", "-r", ApiServer.CHART.toString(), next.toString())
                .run()
                .output();
        Path crd = next.resolve("templates/crds/vissessions.yaml");
        Files.writeString(
                crd, Files.readString(crd).replaceFirst("(?m)^( +)stopped:$", "$1nextField: {type: string}\n$0"));
        assertThat(server.dryRun(session).error()).contains("unknown field");

        try {
            upgradeTo(next);
            await().untilAsserted(
                            () -> assertThat(server.dryRun(session).output()).contains("nextField"));
        } finally {
            upgradeTo(ApiServer.CHART);
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            slurm.urls=null              | urls
            slurm.jwtKeySecret.name=     | exactly one of
            slurm.url=http://login:6820  | 'url' not allowed
            sessions.namespace=slurmvis  | must not be the release's namespace
            """, quoteCharacter = '`')
    void badValuesAreRefusedWithTheirCause(String value, String cause) {
        assertThat(server.helm()
                        .run(
                                "template",
                                ApiServer.CHART.toString(),
                                "--values",
                                ApiServer.VALUES.toString(),
                                "--set",
                                value)
                        .error())
                .contains(cause);
    }

    private void upgradeTo(Path chart) {
        server.helm()
                .run("upgrade", "slurmvis", chart.toString(), "--reuse-values", "--force-conflicts")
                .output();
    }
}
