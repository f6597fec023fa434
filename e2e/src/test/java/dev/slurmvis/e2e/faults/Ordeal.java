package dev.slurmvis.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.rfb.RfbClient;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.awaitility.Awaitility;

/** Runs sequences of faults beside a desktop with a viewer, while users come and go, and checks the rules after each. */
final class Ordeal {
    /** One session can sit out several of the operator's waits in a row: a lost submit, a lost job, a lost launch. */
    private static final Duration TO_COME_TO_REST = Duration.ofMinutes(4);

    private final Lab lab;
    private final Random random;
    private final Users users;
    private final Truth truth;
    private final Session desktop;
    private final RfbClient viewer;
    private final List<String> xServer;
    private final Instant began = Instant.now();
    private final Map<String, Long> runningJobs = new HashMap<>();
    private final Map<String, Integer> outcomes = new TreeMap<>();
    private Fault underWay;
    private int faults;

    Ordeal(Lab lab, long seed) throws IOException {
        this.lab = lab;
        random = new Random(seed);
        users = new Users(lab, random);
        truth = new Truth(lab);
        lab.afterTest(users::close);
        lab.afterTest(users::deleteAll);
        lab.afterTest(this::resumeDrainedNodes);
        lab.repairAfterTest(this::endFault);
        users.create(Users.Kind.WAITING, "bob");
        users.create(Users.Kind.IMAGE, "bob");
        desktop = lab.session("alice", "watched", "{slurm: {nodeList: gpu1}, display: {resolution: 800x600}}")
                .awaitReady();
        viewer = RfbClient.connect(
                new InetSocketAddress(desktop.node().address(), desktop.node().vncPort()),
                desktop.password(),
                Duration.ofSeconds(20));
        lab.afterTest(viewer::close);
        xServer = desktop.pidsOf("Xorg");
    }

    List<Fault> draw(int count) {
        List<Fault> all = Fault.all();
        return random.ints(count, 0, all.size()).mapToObj(all::get).toList();
    }

    /** No fault waits for the recovery from the one before. */
    void endure(List<Fault> sequence) throws IOException {
        for (Fault fault : sequence) {
            Duration length = Duration.ofMillis(200 + random.nextInt(1000));
            underWay = fault;
            fault.begin().accept(lab);
            say("%3d %s, %d ms; meanwhile %s".formatted(++faults, fault.name(), length.toMillis(), users.act()));
            LockSupport.parkNanos(length.toNanos());
            endFault();
        }
        truth.assertConfinement();
        Awaitility.await("rest")
                .pollInSameThread()
                .pollInterval(Duration.ofSeconds(1))
                .atMost(TO_COME_TO_REST)
                .ignoreExceptions()
                .untilAsserted(() -> {
                    resumeDrainedNodes();
                    rerunLostLaunches();
                    assertAllAreBack();
                    truth.assertAtRest();
                });
        truth.assertConfinement();
        assertNothingWasEnded(sequence);
        say("at rest, and the rules hold");
    }

    /** Deletes every session, which must leave nothing. */
    void conclude() {
        users.deleteAll();
        desktop.delete();
        lab.eventually("nothing is left", truth::assertAtRest);
        say(faults + " faults. Sessions that finished: " + outcomes);
    }

    private void endFault() {
        if (underWay != null) {
            underWay.end().accept(lab);
        }
        underWay = null;
    }

    /** A controller that has crashed may launch a job twice, and then drains its node until an administrator comes. */
    private void resumeDrainedNodes() {
        lab.login().sh("sinfo -Nh --states=drain --format=%N | xargs -rI@ scontrol update nodename=@ state=resume");
    }

    /** A Slurm daemon that crashes may lose a job's launch. The user then does what status says. */
    private void rerunLostLaunches() {
        for (VisSession session : truth.sessions()) {
            if ("CheckInOverdue".equals(session.getStatus().reason()) && truth.wasNeverLaunched(session)) {
                say(session.getMetadata().getName() + " was never launched by Slurm");
                users.runAgain(session);
            }
        }
    }

    /** The kubelet waits ever longer, up to five minutes, to restart what has been killed often. A new pod starts at once. */
    private void assertAllAreBack() {
        List<Pod> pods = lab.kubernetes()
                .pods()
                .inNamespace(Lab.NAMESPACE)
                .withLabel("app.kubernetes.io/name")
                .list()
                .getItems();
        for (Pod pod : pods) {
            if (!pod.isMarkedForDeletion()
                    && pod.getStatus().getContainerStatuses().stream()
                            .anyMatch(container -> container.getRestartCount() > 0
                                    && container.getState().getRunning() == null)) {
                lab.kubernetes().resource(pod).delete();
            }
        }
        assertThat(pods)
                .filteredOn(pod -> !Readiness.isPodReady(pod))
                .extracting(pod -> pod.getMetadata().getName())
                .as("pods that are not ready")
                .isEmpty();
    }

    private void assertNothingWasEnded(List<Fault> sequence) throws IOException {
        boolean controllerCrashed =
                sequence.stream().anyMatch(fault -> fault.name().equals("kill slurmctld on login"));
        assertThat(viewer.capture().width()).as("the viewer's first connection").isEqualTo(800);
        assertThat(desktop.pidsOf("Xorg")).isNotEmpty().isEqualTo(xServer);
        List<VisSession> sessions = truth.sessions();
        for (VisSession session : sessions) {
            String name = session.getMetadata().getName();
            SessionStatus status = session.getStatus();
            boolean wasReady = status.job() != null && status.job().readyAt() != null;
            // A controller that crashes forgets the jobs of its last seconds, and Slurm then kills them itself.
            boolean forgotten =
                    controllerCrashed && !runningJobs.containsKey(name) && "JobLost".equals(status.reason());
            boolean diedWithNode = sequence.contains(NodeDeath.FAULT)
                    && "NodeFailure".equals(status.reason())
                    && status.message().contains(NodeDeath.NODE);
            boolean excused = forgotten || diedWithNode || users.excused.contains(name);
            if (!excused && (wasReady || runningJobs.containsKey(name))) {
                assertThat(status.reason())
                        .as(name + ", which nobody has ended: " + status.message())
                        .isEqualTo("Ready");
                assertThat(status.job().id())
                        .as("the job of " + name)
                        .isEqualTo(runningJobs.computeIfAbsent(
                                name, first -> status.job().id()));
            }
            if (Users.isFinished(session)) {
                outcomes.merge(status.reason() + (excused ? "" : " (unasked, before it was ready)"), 1, Integer::sum);
                if (!excused) {
                    say(name + " never started: " + status.message());
                }
            }
        }
        users.deleteFinished(sessions);
    }

    private void say(String text) {
        Duration age = Duration.between(began, Instant.now());
        System.out.printf("[%d:%02d] %s%n", age.toMinutes(), age.toSecondsPart(), text);
    }
}
