package dev.slurmvis.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Phase;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** A desktop job of one of the three kinds, from its submit to a viewer's first frame. */
record Desktop(
        Lab lab,
        long job,
        Instant submitted,
        Instant firstFrame,
        RfbClient viewer,
        Session session,
        Instant queuedSeen,
        Instant readySeen) {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final Map<String, String> ADDRESSES = Map.of("gpu1", "10.213.0.11", "gpu2", "10.213.0.12");

    enum Kind {
        SLURMVIS,
        SCRIPT,
        BARE
    }

    /** What a benchmark notes of a desktop that has just shown its first frame. */
    interface Notes {
        void take(Desktop desktop) throws IOException;
    }

    /** Slurm schedules batch jobs at most every three seconds, so each start gets a random phase. */
    static void awaitRandomPhase(Random phases) throws InterruptedException {
        Thread.sleep(phases.nextInt(3000));
    }

    static void timeOne(Lab lab, Kind kind, Random phases, Notes notes) throws Exception {
        awaitRandomPhase(phases);
        Desktop desktop = start(lab, kind, 0, 1920, 1080);
        assertThat(desktop.viewer.width()).isEqualTo(1920);
        notes.take(desktop);
        desktop.end();
    }

    /** {@code slot}, from 0 to 7, keeps desktops that run at once apart. The app runs on the node. */
    static Desktop start(Lab lab, Kind kind, int slot, int width, int height, String... app) throws Exception {
        String node = slot % 2 == 0 ? "gpu1" : "gpu2";
        if (kind != Kind.SLURMVIS) {
            // Its clock starts on the login node, so that getting there is not counted against it.
            String[] answer = lab.login()
                    .as("alice")
                    .sh(
                            "date +%%s%%3N; sbatch --parsable -o /dev/null -w %s --gres=gpu:1 --mem=1G /opt/bench/%s.sh %d %d %d %s"
                                    .formatted(
                                            node,
                                            kind.name().toLowerCase(Locale.ROOT),
                                            50 + slot,
                                            width,
                                            height,
                                            String.join(" ", app)))
                    .split("\n", -1);
            RfbClient viewer = poll(new InetSocketAddress(ADDRESSES.get(node), 5950 + slot));
            viewer.capture();
            return new Desktop(
                    lab,
                    Long.parseLong(answer[1]),
                    Instant.ofEpochMilli(Long.parseLong(answer[0])),
                    Instant.now(),
                    viewer,
                    null,
                    null,
                    null);
        }
        String program = app.length == 0 ? "" : ", app: {command: ['" + String.join("', '", app) + "']}";
        Instant submitted = Instant.now();
        Session session = lab.session(
                "alice",
                "bench-" + slot,
                "{slurm: {nodeList: %s}, display: {resolution: %dx%d}%s}".formatted(node, width, height, program));
        session.await("a Secret", status -> status.secretName() != null);
        Instant queued = Instant.now();
        String password = session.password();
        SessionStatus ready = session.awaitPhase(Phase.Running);
        Instant seen = Instant.now();
        RfbClient viewer = RfbClient.connect(
                new InetSocketAddress(
                        ADDRESSES.get(node), ready.endpoints().vnc().port()),
                password,
                TIMEOUT);
        viewer.capture();
        return new Desktop(lab, ready.job().id(), submitted, Instant.now(), viewer, session, queued, seen);
    }

    private static RfbClient poll(InetSocketAddress address) throws Exception {
        Instant deadline = Instant.now().plus(Lab.PATIENCE);
        while (true) {
            try {
                return RfbClient.connect(address, "baseline", TIMEOUT);
            } catch (java.net.ConnectException e) {
                assertThat(Instant.now()).isBefore(deadline);
                Thread.sleep(10);
            }
        }
    }

    /** When Slurm forked the job's script. The check-in is still that process. */
    Instant firstLine() {
        String[] clock = session.host()
                .sh("date +%s%3N; cut -d' ' -f1 /proc/uptime; cut -d' ' -f22 /proc/"
                        + session.folder().replaceFirst(".*-", "") + "/stat")
                .split("\n", -1);
        return Instant.ofEpochMilli(Long.parseLong(clock[0])
                - Math.round(Double.parseDouble(clock[1]) * 1000)
                + Long.parseLong(clock[2]) * 10);
    }

    /** Returns when Slurm has freed its GPU. */
    void end() throws IOException {
        viewer.close();
        secondsToFree(lab, job, "scancel --quiet " + job);
        if (session == null) {
            // A plain x11vnc leaves its shared memory behind, and a node has room for that of 66.
            for (String node : ADDRESSES.keySet()) {
                lab.host(node).removeUnusedSharedMemory();
            }
        } else {
            session.resource().delete();
            session.resource().waitUntilCondition(Objects::isNull, TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        }
    }

    /** From a command on the login node until the job has left the queue. */
    static double secondsToFree(Lab lab, long job, String command) {
        return Long.parseLong(lab.login().sh("""
                        began=$(date +%%s%%3N); %s >/dev/null
                        while [ "$(squeue -h -j %d)" ]; do sleep 0.01; done
                        echo $(($(date +%%s%%3N) - began))""".formatted(command, job))) / 1e3;
    }
}
