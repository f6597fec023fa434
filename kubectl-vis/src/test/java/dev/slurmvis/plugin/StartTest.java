package dev.slurmvis.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Size;

/** What needs no cluster. */
class StartTest {
    private static String run(int exitCode, String... args) {
        PrintStream out = System.out;
        PrintStream err = System.err;
        var printed = new ByteArrayOutputStream();
        try (var both = new PrintStream(printed, true, UTF_8)) {
            System.setOut(both);
            System.setErr(both);
            assertThat(Main.commandLine().execute(args))
                    .as(printed.toString(UTF_8))
                    .isEqualTo(exitCode);
        } finally {
            System.setOut(out);
            System.setErr(err);
        }
        return printed.toString(UTF_8);
    }

    @Example
    void aDryRunHoldsOnlyWhatWasAskedFor() {
        assertThat(run(0, "start", "--dry-run", "blender", "-n", "alice", "--gpus", "a40:2", "-t", "2:00:00"))
                .isEqualTo("""
                        apiVersion: "slurmvis.dev/v1alpha1"
                        kind: "VisSession"
                        metadata:
                          name: "blender"
                          namespace: "alice"
                        spec:
                          profile: "blender"
                          slurm:
                            gpusPerNode: 2
                            gpuType: "a40"
                            timeLimit: "2:00:00"
                        """);
    }

    @Property(seed = "6", tries = 40)
    void aCommandArrivesWordForWord(
            @ForAll @Size(min = 1, max = 5) List<@CharRange(from = '\t', to = '~') String> words) throws IOException {
        String yaml = run(
                0,
                Stream.concat(Stream.of("start", "--dry-run=client", "--"), words.stream())
                        .toArray(String[]::new));
        assertThat(new YAMLMapper()
                        .readTree(yaml)
                        .at("/spec/app/command")
                        .valueStream()
                        .map(word -> word.asText()))
                .containsExactlyElementsOf(words);
    }

    @Example
    void badInputNamesItsCause() {
        assertThat(run(1, "start", "--dry-run", "--time=30")).contains("--time", "a bare number is ambiguous");
        assertThat(run(1, "start", "--dry-run", "--gpus=many")).contains("--gpus takes a number");
        assertThat(run(1, "start", "--dry-run", "blender", "scene.blend")).contains("put -- before a command");
        assertThat(run(1, "start", "--gpu=1")).contains("Unknown option", "kubectl vis start --help");
    }

    @Example
    void completionOffersCommandsOptionsAndValues() {
        assertThat(run(0, "__complete", "--", "st").lines()).containsExactly("start", "stop", ":4");
        assertThat(run(0, "__complete", "--", "share", "--ro").lines()).containsExactly("--rotate", ":4");
        assertThat(run(0, "__complete", "--", "connect", "--via", "").lines()).containsExactly("gateway", "ssh", ":0");
    }
}
