package dev.slurmvis.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmvis.api.Condition;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.NodeStatus.State;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.ProfileSpec;
import dev.slurmvis.api.SessionSpec;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.TenantSpec;
import dev.slurmvis.operator.Yaml;
import dev.slurmvis.operator.lifecycle.Decider;
import dev.slurmvis.operator.lifecycle.Decision;
import dev.slurmvis.operator.lifecycle.Explanation;
import dev.slurmvis.operator.lifecycle.Observation;
import dev.slurmvis.operator.lifecycle.Observation.Identity;
import dev.slurmvis.operator.lifecycle.Predecessors;
import dev.slurmvis.operator.lifecycle.Site;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import jakarta.mail.MessagingException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One session under the real decider, errands and poller, on one thread and a clock of its own. As in the operator, a
 * decision is made only after an event or at a time that the last one asked for, so a missed wake-up fails a test.
 */
final class World implements SessionSecrets {
    static final Identity SESSION = new Identity("alice", "scene", "968741b6-9415-4425-824c-c8c18df07bfb");
    static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final Site SITE = new Site(
            Yaml.SITE,
            "slurm",
            "/home/%u",
            new Site.Ssh("login", 22, List.of()),
            "https://vis.example.org",
            Duration.ofSeconds(20),
            Duration.ofMinutes(5),
            "example.org");

    final Map<String, String> annotations = new HashMap<>();
    final List<String> tokensMade = new ArrayList<>();

    Instant now = Instant.parse("2027-01-01T00:00:00Z");
    final FakeSlurm slurm = new FakeSlurm(() -> now);
    final Map<String, Predecessors.Peer> peers = new HashMap<>();
    final List<String> mail = new ArrayList<>();
    final List<SessionStatus> history = new ArrayList<>();
    final List<Runnable> tasks = new ArrayList<>();

    SessionSpec spec;
    SessionStatus status = SessionStatus.EMPTY;
    TenantSpec tenant = Yaml.read("slurmUser: alice", TenantSpec.class);
    ProfileSpec profile;
    long generation = 1;
    boolean seatFree = true;
    boolean deleting;
    boolean gone;
    boolean hasSecrets;
    boolean mailDown;

    private Memory memory;
    JobPoller poller;
    private Errands errands;
    private boolean woken;
    private Instant wakeAt;

    Sessions sessions;

    World(String spec) {
        this.spec = Yaml.spec(spec);
        restartOperator();
    }

    static World queued(String spec) {
        return new World(spec).settle();
    }

    static World running(String spec) {
        return queued(spec).start();
    }

    /** Starts the job, and has its agent report it ready. */
    World start() {
        job().run();
        return report(State.Ready, "Ready").settle();
    }

    FakeSlurm.Entry job() {
        return slurm.jobs.get(slurm.jobs.size() - 1);
    }

    World restartOperator() {
        tasks.clear();
        sessions = new Sessions();
        sessions.wakeUps.setEventHandler(event -> woken = true);
        sessions.wakeUps.start();
        memory = sessions.of(SESSION, now);
        poller = new JobPoller(slurm, "slurm", sessions, () -> now, new SimpleMeterRegistry());
        errands = new Errands(
                new Performer(slurm, this, this::send, () -> now),
                (tenant, action, task) -> tasks.add(task),
                () -> now);
        return wake();
    }

    World edit(String newSpec) {
        spec = Yaml.spec(newSpec);
        generation++;
        return wake();
    }

    World delete() {
        deleting = true;
        generation++;
        return wake();
    }

    World report(State state, String reason) {
        return report(job(), "gpu1", state, reason, null);
    }

    World report(FakeSlurm.Entry job, String node, State state, String reason, Integer exitCode) {
        Instant readyAt = state == State.Ready
                ? now
                : status.nodes().stream()
                        .filter(old ->
                                old.name().equals(node) && old.restarts() == job.restarts && old.readyAt() != null)
                        .map(NodeStatus::readyAt)
                        .findFirst()
                        .orElse(null);
        NodeStatus entry = new NodeStatus(
                node,
                node,
                null,
                job.request.mark().attempt(),
                job.restarts,
                state,
                reason,
                "The agent's words.",
                node.equals("gpu1"),
                null,
                null,
                null,
                null,
                null,
                List.of(),
                5901 + job.restarts,
                11_111,
                "5.13",
                now,
                readyAt,
                exitCode,
                exitCode == null ? null : "last\nlines");
        job.served = true;
        List<NodeStatus> nodes = Stream.concat(
                        status.nodes().stream().filter(old -> !old.name().equals(node)), Stream.of(entry))
                .toList();
        return alterStatus(json -> json.set("nodes", JSON.convertValue(nodes, ArrayNode.class)));
    }

    World alterStatus(Consumer<ObjectNode> change) {
        ObjectNode json = JSON.convertValue(status, ObjectNode.class);
        change.accept(json);
        status = JSON.convertValue(json, SessionStatus.class);
        return wake();
    }

    World wake() {
        woken = true;
        return this;
    }

    /** Makes one decision, if one is due. */
    boolean reconcile() {
        if (gone || !(woken || (wakeAt != null && !wakeAt.isAfter(now)))) {
            return false;
        }
        woken = false;
        Decision decision = new Decider(SITE)
                .decide(new Observation(
                        now,
                        SESSION,
                        generation,
                        deleting,
                        Map.copyOf(annotations),
                        spec,
                        status,
                        tenant,
                        profile,
                        peers,
                        seatFree,
                        poller.outage(),
                        memory.results()));
        gone = deleting && decision.settled();
        if (!decision.status().equals(status)) {
            status = JSON.unmarshal(JSON.asJson(decision.status()), SessionStatus.class);
            history.add(status);
            woken = true;
        }
        poller.follow(memory, decision);
        wakeAt = Stream.concat(
                        errands.pursue(memory, decision.actions()).stream(), Stream.ofNullable(decision.wakeAt()))
                .min(Comparator.naturalOrder())
                .orElse(null);
        return true;
    }

    void poll() {
        poller.poll();
    }

    /** Does all that can be done without a poll and without time passing. */
    World drain() {
        for (int steps = 0; reconcile() || !tasks.isEmpty(); steps++) {
            assertThat(steps).as("steps without coming to rest").isLessThan(100);
            if (!tasks.isEmpty()) {
                tasks.remove(0).run();
            }
        }
        return this;
    }

    World settle() {
        drain().poll();
        return drain();
    }

    World pass(int seconds) {
        for (int second = 0; second < seconds; second++) {
            now = now.plusSeconds(1);
            settle();
        }
        return this;
    }

    /** Asserts the phase and the reason, given as {@code Phase/Reason}, and parts of the message. */
    World is(String phaseAndReason, String... words) {
        assertThat(status.phase() + "/" + status.reason()).as(status.message()).isEqualTo(phaseAndReason);
        Stream.of(words).forEach(word -> assertThat(status.message()).contains(word));
        return this;
    }

    Condition upToDate() {
        return status.condition(Condition.UP_TO_DATE).orElseThrow();
    }

    @Override
    public Optional<Explanation> provide(Identity session, Plan plan, String tokensFor) {
        hasSecrets = true;
        tokensMade.add(tokensFor);
        return Optional.empty();
    }

    @Override
    public void renewTokens(Identity session, String tokensFor) {
        tokensMade.add(tokensFor);
    }

    @Override
    public void removeLeftovers(Identity session) {
        hasSecrets = false;
    }

    private void send(String id, String to, String subject, String text) throws MessagingException {
        if (mailDown) {
            throw new MessagingException("no connection");
        }
        mail.add(to + ": " + subject + "\n" + text);
    }
}
