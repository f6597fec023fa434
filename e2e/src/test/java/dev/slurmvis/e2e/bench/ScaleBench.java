package dev.slurmvis.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.VisSession;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Thousands of Bob's sessions wait in Slurm's queue, and Alice goes on working. */
@LabTest
@Timeout(7200)
class ScaleBench {
    private static final Duration PATIENCE = Duration.ofMinutes(20);
    private static final int WATCH_SECONDS = 30;

    /** Slurm puts jobs that can be preempted behind those that can preempt them, so Alice's do not wait for these. */
    private static final String CROWD = """
            {"apiVersion": "slurmvis.dev/v1alpha1", "kind": "VisSession", "metadata": {"name": "crowd-%d"},
             "spec": {"slurm": {"nodeList": "gpu2", "qos": "overcap"}}}""";

    private static final String PATH = "/apis/slurmvis.dev/v1alpha1/namespaces/bob/vissessions";

    private final Lab lab;
    private final Meters meters;
    private String heading = "No queued sessions";

    ScaleBench(Lab lab) {
        this.lab = lab;
        meters = new Meters(lab);
    }

    @Test
    void queued() throws Exception {
        lab.afterTest(() -> lab.login().sh("scontrol update node=gpu2 state=resume"));
        lab.login().sh("scontrol update node=gpu2 state=drain reason=benchmark");
        lab.afterTest(this::deleteAll);
        lab.reconfigure("logLevel: info");
        starts();
        for (String size :
                System.getenv().getOrDefault("BENCH_SESSIONS", "200,2000,10000").split(",", -1)) {
            heading = size + " queued sessions";
            lab.operator().restart();
            applyAtOnce(Integer.parseInt(size));
            steadyState();
            starts();
            restart();
            Instant deleted = Instant.now();
            deleteAll();
            row("all deleted, s", Figures.secondsSince(deleted));
        }
    }

    private void applyAtOnce(int count) throws Exception {
        double writes = meters.writes();
        Instant applied = Instant.now();
        ExecutorService clients = Executors.newFixedThreadPool(4);
        List<Future<String>> created = IntStream.range(0, count)
                .mapToObj(i -> clients.submit(() -> lab.kubernetes().raw(PATH, "POST", CROWD.formatted(i))))
                .toList();
        clients.shutdown();
        for (Future<String> each : created) {
            each.get();
        }
        row("all applied, s", Figures.secondsSince(applied));
        Instant asked = Instant.now();
        Session other =
                lab.session("alice", "meanwhile", "slurm: {nodeList: gpu1}").within(PATIENCE);
        other.awaitReady();
        row("another tenant's apply to Ready just then, s", Figures.secondsSince(asked));
        other.delete();
        while (meters.queued() < count) {
            assertThat(Instant.now()).isBefore(applied.plus(PATIENCE));
            Thread.sleep(1000);
        }
        row("all submitted, s", Figures.secondsSince(applied));
        // Slurm says why each job waits only when its scheduler has got that far, and the operator then asks.
        while (lab.kubectl("get", "vis", "-n", "bob").output().contains("Scheduling")) {
            assertThat(Instant.now()).isBefore(applied.plus(PATIENCE));
            Thread.sleep(5000);
        }
        row("all say why they wait, s", Figures.secondsSince(applied));
        row("writes for each, its creation included", (meters.writes() - writes) / count);
    }

    private void steadyState() throws Exception {
        Thread.sleep(10_000);
        double writes = meters.writes();
        double reads = meters.reads();
        double calls = meters.slurmCalls();
        double cpu = meters.cpuSeconds();
        Instant began = Instant.now();
        Thread.sleep(WATCH_SECONDS * 1000L);
        row("operator, % of a core", 100 * (meters.cpuSeconds() - cpu) / Figures.secondsSince(began));
        row("slurmrestd calls a second", (meters.slurmCalls() - calls) / Figures.secondsSince(began));
        row("Kubernetes writes", meters.writes() - writes);
        row("Kubernetes reads a second", (meters.reads() - reads) / Figures.secondsSince(began));
        row("operator, resident MiB", meters.residentMiB());
    }

    /** Slurm's own wait varies by a second, which would hide a tenth. */
    private void starts() throws Exception {
        Figures whole = new Figures();
        Figures ours = new Figures();
        Random random = new Random(1);
        for (int i = 0; i < StartBench.STARTS; i++) {
            Desktop.timeOne(lab, Desktop.Kind.SLURMVIS, random, desktop -> {
                whole.addSeconds(desktop.submitted(), desktop.firstFrame());
                ours.addSeconds(
                        desktop.submitted(),
                        desktop.queuedSeen().plus(Duration.between(desktop.firstLine(), desktop.firstFrame())));
            });
        }
        row("apply to first frame, s", whole);
        row("the same without the wait in Slurm, s", ours);
    }

    private void restart() throws IOException {
        Instant killed = Instant.now();
        lab.login().sh("kill -KILL " + Meters.OPERATOR);
        Session next =
                lab.session("alice", "after-restart", "slurm: {nodeList: gpu1}").within(PATIENCE);
        next.await("a job", status -> status.job() != null && status.job().id() != null);
        row("a killed operator's next submit, s", Figures.secondsSince(killed));
        next.delete();
    }

    private void deleteAll() {
        var sessions = lab.kubernetes().resources(VisSession.class).inNamespace("bob");
        ExecutorService clients = Executors.newFixedThreadPool(4);
        lab.kubectl("get", "vis", "-n", "bob", "--no-headers")
                .output()
                .lines()
                .forEach(line -> clients.execute(
                        () -> sessions.withName(line.split(" ", 2)[0]).delete()));
        clients.shutdown();
        lab.eventually("all are gone", PATIENCE, () -> {
            Thread.sleep(500);
            assertThat(sessions.list(new ListOptionsBuilder().withLimit(1L).build())
                            .getItems())
                    .isEmpty();
        });
    }

    private void row(String what, Object value) throws IOException {
        Figures.row(heading + ": " + what, value);
    }
}
