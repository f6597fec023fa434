package dev.slurmvis.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.e2e.bench.Desktop.Kind;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** From asking for a desktop to seeing it, side by side with the baselines. */
@LabTest
@Timeout(3600)
class StartBench {
    private static final int STARTS = Integer.parseInt(System.getenv().getOrDefault("BENCH_STARTS", "20"));

    @Test
    void oneAtATime(Lab lab) throws Exception {
        Map<Kind, Figures> start = figures();
        Map<Kind, Figures> end = figures();
        Figures onNode = new Figures();
        Figures report = new Figures();
        Random random = new Random(1);
        lab.agents().restart();
        for (int round = 0; round <= STARTS; round++) {
            for (Kind kind : round == 0 ? List.of(Kind.SLURMVIS) : List.of(Kind.values())) {
                // Slurm schedules batch jobs at most every three seconds, so each start gets a random phase.
                Thread.sleep(random.nextInt(3000));
                Desktop desktop = Desktop.start(lab, kind, 0, 1920, 1080);
                assertThat(desktop.viewer().width()).isEqualTo(1920);
                if (round == 0) {
                    Figures.row(
                            "Job's first line to first frame, the first after an agent's start, s",
                            "%.2f"
                                    .formatted(Duration.between(desktop.firstLine(), desktop.firstFrame())
                                                    .toMillis()
                                            / 1e3),
                            "",
                            "",
                            "");
                    desktop.end();
                    continue;
                }
                if (kind == Kind.SLURMVIS) {
                    onNode.addSeconds(desktop.firstLine(), desktop.firstFrame());
                    report.addSeconds(desktop.session().node().readyAt(), desktop.readySeen());
                }
                start.get(kind).addSeconds(desktop.submitted(), desktop.firstFrame());
                end.get(kind).add(desktop.end());
            }
        }
        compare("Submit to first frame, s", start);
        Figures.row("Job's first line to first frame, s", onNode, "", "", "");
        Figures.row("The agent's own frame to `Ready` on a watch, s", report, "", "", "");
        compare("`scancel` to a free GPU, s", end);
    }

    @Test
    void eightAtOnce(Lab lab) throws Exception {
        Map<Kind, Figures> last = figures();
        ExecutorService threads = Executors.newCachedThreadPool();
        for (int round = 0; round < Math.max(1, STARTS / 7); round++) {
            for (Kind kind : Kind.values()) {
                List<Desktop> desktops = all(
                        threads,
                        IntStream.range(0, 8)
                                .<Callable<Desktop>>mapToObj(slot -> () -> Desktop.start(lab, kind, slot, 1920, 1080)));
                last.get(kind)
                        .addSeconds(
                                Collections.min(desktops.stream()
                                        .map(Desktop::submitted)
                                        .toList()),
                                Collections.max(desktops.stream()
                                        .map(Desktop::firstFrame)
                                        .toList()));
                assertThat(all(threads, desktops.stream().<Callable<Double>>map(desktop -> desktop::end)))
                        .hasSize(8);
            }
        }
        threads.shutdown();
        compare("Eight at once, to the last first frame, s", last);
    }

    private static <T> List<T> all(ExecutorService threads, Stream<Callable<T>> work) throws Exception {
        List<T> results = new ArrayList<>();
        for (Future<T> result : threads.invokeAll(work.toList())) {
            results.add(result.get());
        }
        return results;
    }

    private static Map<Kind, Figures> figures() {
        return Arrays.stream(Kind.values()).collect(Collectors.toMap(kind -> kind, kind -> new Figures()));
    }

    private static void compare(String what, Map<Kind, Figures> figures) throws IOException {
        double ours = figures.get(Kind.SLURMVIS).median();
        Figures.row(
                what,
                figures.get(Kind.SLURMVIS),
                figures.get(Kind.SCRIPT),
                figures.get(Kind.BARE),
                "%.2f of Script; %+.2f s on Bare"
                        .formatted(
                                ours / figures.get(Kind.SCRIPT).median(),
                                ours - figures.get(Kind.BARE).median()));
    }
}
