package dev.slurmvis.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.VisSession;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;

/** Thousands of sessions that wait in Slurm's queue. */
@LabTest
@Timeout(3600)
class ScaleBench {
    private static final int WATCH_SECONDS = 20;

    static Stream<Integer> sizes() {
        return Stream.of(System.getenv()
                        .getOrDefault("BENCH_SESSIONS", "200,2000")
                        .split(","))
                .map(Integer::valueOf);
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.MethodSource("sizes")
    void queued(int count, Lab lab) throws Exception {
        var sessions = lab.kubernetes().resources(VisSession.class).inNamespace("bob");
        lab.afterTest(() -> lab.login().sh("scontrol update node=gpu2 state=resume"));
        lab.login().sh("scontrol update node=gpu2 state=drain reason=benchmark");
        lab.afterTest(() -> {
            sessions.delete();
            lab.eventually(
                    "all are gone",
                    Duration.ofMinutes(15),
                    () -> assertThat(sessions.list(new io.fabric8.kubernetes.api.model.ListOptionsBuilder()
                                            .withLimit(1L)
                                            .build())
                                    .getItems())
                            .isEmpty());
        });
        String what = count + " queued sessions: ";

        Instant applied = Instant.now();
        ExecutorService clients = Executors.newFixedThreadPool(4);
        List<Future<VisSession>> created = IntStream.range(0, count)
                .mapToObj(i -> clients.submit(() -> sessions.load(new ByteArrayInputStream(
                                "{\"apiVersion\": \"slurmvis.dev/v1alpha1\", \"kind\": \"VisSession\", \"metadata\": {\"name\": \"crowd-%d\"}, \"spec\": {\"slurm\": {\"nodeList\": \"gpu2\"}}}"
                                        .formatted(i)
                                        .getBytes(UTF_8)))
                        .create()))
                .toList();
        created.get(count - 1).get();
        clients.shutdown();
        row(what + "another tenant's start meanwhile, s", secondsToReady(lab));
        while (metric(lab, "slurmvis_sessions{phase=\"Queued\"") < count) {
            assertThat(Instant.now()).isBefore(applied.plusSeconds(900));
            Thread.sleep(1000);
        }
        row(what + "all submitted, s", secondsSince(applied));

        // Each session's reason is written once more, when the scheduler has looked at its job.
        Thread.sleep(30_000);
        Map<String, String> versions = versions(lab);
        double calls = metric(lab, "slurmvis_slurm_calls_seconds_count");
        double ticks = operator(lab, "awk '{ print $14 + $15 }' stat");
        Thread.sleep(WATCH_SECONDS * 1000L);
        row(what + "operator, % of a core", (operator(lab, "awk '{ print $14 + $15 }' stat") - ticks) / WATCH_SECONDS);
        row(
                what + "slurmrestd calls a second",
                (metric(lab, "slurmvis_slurm_calls_seconds_count") - calls) / WATCH_SECONDS);
        Map<String, String> changed = versions(lab);
        changed.entrySet().removeAll(versions.entrySet());
        row(what + "writes a second", (double) changed.size() / WATCH_SECONDS);
        row(what + "operator, resident MiB", operator(lab, "awk '$1 == \"VmRSS:\" { print $2 / 1024 }' status"));

        lab.operator().stop();
        Instant restarted = Instant.now();
        lab.operator().start();
        lab.session("alice", "after-restart", "slurm: {nodeList: gpu1}")
                .await("a job", status -> status.job() != null && status.job().id() != null);
        row(what + "restart to the next submit, s", secondsSince(restarted));
    }

    private static double secondsToReady(Lab lab) {
        Instant start = Instant.now();
        Session session = lab.session("alice", "meanwhile", "slurm: {nodeList: gpu1}")
                .within(Duration.ofMinutes(5))
                .awaitReady();
        double seconds = secondsSince(start);
        session.within(Duration.ofMinutes(5)).delete();
        return seconds;
    }

    private static Map<String, String> versions(Lab lab) {
        return lab.kubernetes().resources(VisSession.class).inNamespace("bob").list().getItems().stream()
                .map(VisSession::getMetadata)
                .collect(Collectors.toMap(meta -> meta.getName(), meta -> meta.getResourceVersion()));
    }

    private static double metric(Lab lab, String prefix) {
        return lab.login()
                .sh("curl -s http://" + lab.operator().pods().get(0).getStatus().getPodIP() + ":8080/metrics")
                .lines()
                .filter(line -> line.startsWith(prefix))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    private static double operator(Lab lab, String script) {
        return Double.parseDouble(lab.login().sh("cd /proc/$(pgrep -of '^java .*operator.Main') && " + script));
    }

    private static double secondsSince(Instant start) {
        return Duration.between(start, Instant.now()).toMillis() / 1e3;
    }

    private static void row(String what, double value) throws IOException {
        Figures.row(what, "%.1f".formatted(value), "", "", "");
    }
}
