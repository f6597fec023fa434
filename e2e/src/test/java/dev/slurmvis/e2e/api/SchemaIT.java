package dev.slurmvis.e2e.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.e2e.support.ApiServer;
import dev.slurmvis.e2e.support.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the API server itself accepts, and what it says when it does not. */
@ExtendWith(ApiServer.Resolver.class)
class SchemaIT {
    private final ApiServer server;

    SchemaIT(ApiServer server) {
        this.server = server;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{slurm: {timeLimit: 2h30m, memory: 16G}}",
                "{slurm: {timeLimit: 1-12, memory: 16Gi}}",
                "{slurm: {timeLimit: '2:00:00', memory: 16gb}}",
                "{slurm: {gpusPerNode: 0}, display: {backend: EGL, resolution: 1280x720}}",
                "{app: {image: example/app, command: [app], args: ['$(HOME)', \"two\\nlines\"], env: {A: b}}}"
            })
    void acceptsASession(String spec) {
        assertThat(create("VisSession", spec).output()).contains("\"kind\": \"VisSession\"");
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            VisSession | {display: {resolution: big}}       | spec.display.resolution | WIDTHxHEIGHT
            VisSession | {display: {resolution: 1920}}      | spec.display.resolution | WIDTHxHEIGHT
            VisSession | {display: {backend: Wayland}}      | spec.display.backend    | Xorg or EGL
            VisSession | {slurm: {timeLimit: 90}}           | spec.slurm.timeLimit    | a bare number
            VisSession | {slurm: {timeLimit: '90'}}         | spec.slurm.timeLimit    | a bare number
            VisSession | {slurm: {memory: 16}}              | spec.slurm.memory       | with a unit
            VisSession | {slurm: {gpusPerNode: -1}}         | spec.slurm.gpusPerNode  | greater than or equal to 0
            VisSession | {slurm: {partition: "a\\nb"}}      | spec.slurm.partition    | should match
            VisSession | {app: {command: [a], script: b}}   | spec.app                | either command or script
            VisSession | {slurm: {user: root}}              | spec.slurm.user         | unknown field
            VisProfile | {slurm: {memory: 16}}              | spec.slurm.memory       | with a unit
            VisTenant  | {}                                 | spec.slurmUser          | Required
            VisTenant  | {slurmUser: 'alice; id'}           | spec.slurmUser          | should match
            """)
    void aRefusalNamesTheFieldAndTheCause(String kind, String spec, String field, String cause) {
        assertThat(create(kind, spec).error()).contains(field, cause);
    }

    /** Without this, Flux would take a session that no operator has seen yet for a healthy one. */
    @Test
    void aNewSessionIsUnobserved() {
        assertThat(create("VisSession", "{}").output()).contains("\"observedGeneration\": -1");
    }

    @Test
    void noDefaultHidesAProfilesValue() {
        assertThat(create("VisSession", "{slurm: {}, display: {}}").output())
                .contains("\"slurm\": {}", "\"display\": {}");
    }

    @Test
    void kubectlExplainsAField() {
        assertThat(server.kubectl().run("explain", "vis.spec.slurm.gpusPerNode").output())
                .contains("software rendering");
    }

    @Test
    void kubectlShowsTheColumnsInOrder() {
        String table = server.kubectl()
                .run(
                        "get",
                        "crd",
                        "vissessions.slurmvis.dev",
                        "--output=jsonpath={.spec.versions[0].additionalPrinterColumns[*].name}")
                .output();

        assertThat(table).startsWith("Phase Job Node GPU Endpoint Ends Reason Age");
    }

    /** Manifests that hold other tools' kinds, which this server does not know, are in subfolders. */
    static List<Path> examples() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("examples"))) {
            return files.filter(file -> file.toString().endsWith(".yaml"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void acceptsTheExample(Path example) {
        assertThat(server.kubectl()
                        .run("apply", "--dry-run=server", "--filename", example.toString())
                        .output())
                .contains("slurmvis.dev/");
    }

    private Command.Result create(String kind, String spec) {
        return server.dryRun("""
                apiVersion: slurmvis.dev/v1alpha1
                kind: %s
                metadata: {name: schema-test}
                spec: %s
                """.formatted(kind, spec));
    }
}
