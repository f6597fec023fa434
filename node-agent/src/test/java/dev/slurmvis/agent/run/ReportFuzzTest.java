package dev.slurmvis.agent.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.agent.display.ScreenProbe;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.gpu.Renderer;
import dev.slurmvis.agent.state.Progress;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The user can write anything into a run's reports, and what comes of it must still fit the status. */
class ReportFuzzTest {
    @Provide
    Arbitrary<String> reports() {
        return Arbitraries.oneOf(
                        Arbitraries.of(
                                "exited 3\n",
                                "display-lost 70\n",
                                "too-slow 999\n",
                                "\n",
                                "\033[31m",
                                "\033]0;title\007",
                                "(EE) ",
                                "\t",
                                "No devices detected",
                                "NVIDIA",
                                "%s%n",
                                "x".repeat(3000)),
                        Arbitraries.strings().ofMaxLength(12))
                .list()
                .ofMaxSize(10)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "13", tries = 3000)
    void anyOutcomeGivesAVerdictWithNoControlCharacters(
            @ForAll("reports") String report, @ForAll("reports") String errors, @ForAll boolean started) {
        Outcome outcome = Outcome.parse(report);
        Progress.Verdict verdict = outcome.verdict(errors, started, "");

        assertThat(verdict.reason()).matches("[A-Za-z]{1,64}");
        assertThat(verdict.message() + outcome.outputTail()).doesNotContainPattern("[\\p{Cc}&&[^\t\n]]");
    }

    @Property(seed = "17", tries = 3000)
    void anyProbeGivesARendererThatFitsOrAFailure(@ForAll("reports") String name, @ForAll("reports") String version) {
        try {
            Renderer renderer = ScreenProbe.judge(name + "\t" + version, false, List.of());
            assertThat(List.of(renderer.name(), renderer.version()))
                    .allSatisfy(text ->
                            assertThat(text).hasSizeLessThanOrEqualTo(256).doesNotContainPattern("[\\p{Cc}&&[^\t]]"));
        } catch (SessionFailure failure) {
            assertThat(failure.message()).doesNotContainPattern("[\\p{Cc}&&[^\t\n]]");
        }
    }
}
