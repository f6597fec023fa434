package dev.slurmvis.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.e2e.bench.Desktop.Kind;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import java.io.IOException;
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
    static final int STARTS = Integer.parseInt(System.getenv().getOrDefault("BENCH_STARTS", "20"));

    @Test
    void oneAtATime(Lab lab) throws Exception {
        Map<Kind, Figures> start = figures();

        Figures onNode = new Figures();
        Figures report = new Figures();
        Random random = new Random(1);
        lab.agents().restart();
        Meters meters = new Meters(lab);
        double writes = meters.writes() + meters.podWrites();
        double calls = meters.slurmCallsBesideThePoll();
        Desktop.timeOne(
                lab,
                Kind.SLURMVIS,
                random,
                desktop -> Figures.row(
                        "Job's first line to first frame, the first after an agent's start, s",
                        Figures.seconds(desktop.firstLine(), desktop.firstFrame())));
        for (int round = 0; round < STARTS; round++) {
            for (Kind kind : Kind.values()) {
                Desktop.timeOne(lab, kind, random, desktop -> {
                    start.get(kind).addSeconds(desktop.submitted(), desktop.firstFrame());
                    if (kind == Kind.SLURMVIS) {
                        onNode.addSeconds(desktop.firstLine(), desktop.firstFrame());
                        report.addSeconds(desktop.session().node().readyAt(), desktop.readySeen());
                    }
                });
            }
        }
        compare("Submit to first frame, s", start);
        Figures.row(
                "Kubernetes writes in a session's life",
                (meters.writes() + meters.podWrites() - writes) / (STARTS + 1));
        Figures.row(
                "slurmrestd calls in it, beside the poll", (meters.slurmCallsBesideThePoll() - calls) / (STARTS + 1));
        Figures.row("Job's first line to first frame, s", onNode);
        Figures.row("The agent's own frame to `Ready` on a watch, s", report);
    }

    /** The plain job's one process goes at the signal, which is the best that Slurm can do. */
    @Test
    void ending(Lab lab) throws Exception {
        Figures plain = new Figures();
        Figures cancelled = new Figures();
        Figures deleted = new Figures();
        for (int round = 0; round < STARTS; round++) {
            long job = lab.login().as("alice").sbatch("-o /dev/null -w gpu1 --gres=gpu:1", "exec sleep 86397");
            lab.eventually(
                    "it runs",
                    () -> assertThat(lab.host("gpu1")
                                    .run("pgrep -xf 'sleep 86397'")
                                    .succeeded())
                            .isTrue());
            Thread.sleep(500);
            plain.add(Desktop.secondsToFree(lab, job, "scancel " + job));
            for (Figures figures : List.of(cancelled, deleted)) {
                Desktop desktop = Desktop.start(lab, Kind.SLURMVIS, 0, 1920, 1080);
                Thread.sleep(500);
                String delete = "kubectl delete vis --wait=false -n alice "
                        + desktop.session().name();
                figures.add(Desktop.secondsToFree(
                        lab, desktop.job(), figures.equals(deleted) ? delete : "scancel " + desktop.job()));
                desktop.end();
            }
        }
        Figures.row("`scancel` to a free GPU, s", cancelled, "", "", "a plain job: " + plain);
        Figures.row("`kubectl delete` to a free GPU, s", deleted);
    }

    @Test
    void eightAtOnce(Lab lab) throws Exception {
        Map<Kind, Figures> last = figures();
        Random random = new Random(1);
        ExecutorService threads = Executors.newCachedThreadPool();
        for (int round = 0; round < Math.max(1, STARTS / 4); round++) {
            for (Kind kind : Kind.values()) {
                Desktop.awaitRandomPhase(random);
                List<Desktop> desktops = all(
                        threads,
                        IntStream.range(0, 8)
                                .<Callable<Desktop>>mapToObj(slot -> () -> Desktop.start(lab, kind, slot, 1920, 1080)));
                assertThat(desktops.stream().map(Desktop::job).distinct()).hasSize(8);
                last.get(kind)
                        .addSeconds(
                                Collections.min(desktops.stream()
                                        .map(Desktop::submitted)
                                        .toList()),
                                Collections.max(desktops.stream()
                                        .map(Desktop::firstFrame)
                                        .toList()));
                all(threads, desktops.stream().<Callable<Desktop>>map(desktop -> () -> {
                    desktop.end();
                    return desktop;
                }));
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
