package dev.slurmvis.agent.run;

import static dev.slurmvis.agent.Samples.reasonOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.agent.Samples;
import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.host.HostProcess;
import dev.slurmvis.api.NodeStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndingTest {
    @Test
    void theTailIsTheLastLinesAsPlainText() {
        String output = IntStream.range(0, 30).mapToObj(i -> "line " + i + "\n").collect(Collectors.joining())
                + "\033[31mred\033[0m\7\n\n";
        Outcome outcome = Outcome.parse("exited 3\n" + output);
        assertThat(outcome.exitCode()).isEqualTo(3);
        assertThat(outcome.outputTail()).startsWith("line 21\n").endsWith("line 29\nred");
    }

    @Property(seed = "5", tries = 300)
    void whateverAUserWritesGivesAVerdict(@ForAll boolean headed, @ForAll String text) {
        Outcome outcome = Outcome.parse((headed ? "exited 1\n" : "") + text);
        assertThat(outcome.verdict(text, true, "").state()).isEqualTo(NodeStatus.State.Ended);
        assertThat(String.valueOf(outcome.outputTail())).doesNotContainPattern("[\\x00-\\x08\\x0b-\\x1f]");
    }

    @ParameterizedTest
    @CsvSource({
        "exited,Exited",
        "logged-out,Exited",
        "display-lost,DisplayCrashed",
        "terminated,PodDeleted",
        "too-slow,StartTimeout",
        "signalled,JobEnded"
    })
    void eachCauseHasAReason(String cause, String reason) {
        assertThat(Outcome.parse(cause + " 0\n").verdict("", true, "").reason()).isEqualTo(reason);
    }

    @Property(seed = "9", tries = 300)
    void idleTimeNeverCountsAViewerOrASuspension(@ForAll @Size(max = 40) List<@IntRange(max = 2) Integer> looks) {
        IdleClock clock = new IdleClock();
        long idleLooksSinceViewer = 0;
        for (int second = 0; second < looks.size(); second++) {
            int look = looks.get(second);
            idleLooksSinceViewer = look == 1
                    ? 0
                    : idleLooksSinceViewer + (look == 0 && second > 0 && looks.get(second - 1) == 0 ? 1 : 0);
            assertThat(clock.look(Instant.ofEpochSecond(second), look == 1, look == 2)
                            .toSeconds())
                    .isEqualTo(idleLooksSinceViewer);
        }
    }

    @Test
    void anImageMayNotAddAGroup() {
        var container = new HostProcess.Identity(20199891, 2001, List.of(3001L, 27L));
        assertThat(reasonOf(() -> Adoption.requireSameIds(container, Samples.ALICE)))
                .isEqualTo(NodeReason.ImageAddsGroups);
        assertThat(reasonOf(() ->
                        Adoption.requireSameIds(new HostProcess.Identity(0, 2001, List.of(3001L)), Samples.ALICE)))
                .isEqualTo(NodeReason.AdoptionFailed);
    }

    @Test
    void theManualHasEveryReason() throws IOException {
        assertThat(Files.readString(Path.of("../docs/nodes.md")))
                .contains(Arrays.stream(NodeReason.values())
                        .map(reason -> "| `" + reason + "` |")
                        .toList());
    }
}
