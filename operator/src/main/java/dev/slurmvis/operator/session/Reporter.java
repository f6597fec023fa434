package dev.slurmvis.operator.session;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.Condition;
import dev.slurmvis.api.JobStatus;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.Texts;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.operator.lifecycle.Reason;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells people about changes of status: in the log, as Events and as metrics. */
public final class Reporter {
    private static final Logger LOG = LoggerFactory.getLogger(Reporter.class);
    private static final int MAX_EVENT_MESSAGE = 1024;
    private static final Duration[] BUCKETS = DoubleStream.of(0.05, 0.1, 0.25, 0.5, 1, 2, 5, 15, 60, 300, 1800, 14_400)
            .mapToObj(seconds -> Duration.ofMillis((long) (seconds * 1000)))
            .toArray(Duration[]::new);

    private final KubernetesClient kubernetes;
    private final MeterRegistry metrics;

    public Reporter(KubernetesClient kubernetes, MeterRegistry metrics) {
        this.kubernetes = kubernetes;
        this.metrics = metrics;
    }

    void countSessions(Supplier<Stream<SessionStatus>> sessions) {
        for (Phase phase : Phase.values()) {
            Gauge.builder(
                            "slurmvis.sessions",
                            () -> sessions.get()
                                    .filter(status -> status.phase() == phase)
                                    .count())
                    .description("Sessions by phase; only the leader counts them")
                    .tag("phase", phase.name())
                    .register(metrics);
        }
    }

    void changed(VisSession session, SessionStatus before, SessionStatus after, Instant now) {
        if (before.phase() != after.phase() || !Objects.equals(before.reason(), after.reason())) {
            // The first line only: the rest is the user's own output, which is theirs to read.
            String message =
                    requireNonNullElse(after.message(), "").lines().findFirst().orElse("");
            LOG.info("{} ({}): {}", after.phase(), after.reason(), message);
            // The next Event follows within milliseconds, and says more.
            if (!Reason.Submitting.name().equals(after.reason())) {
                event(session, after.phase() == Phase.Failed, String.valueOf(after.reason()), message, now);
            }
        }
        after.condition(Condition.UP_TO_DATE)
                .filter(behind -> !behind.holds()
                        && before.condition(Condition.UP_TO_DATE)
                                .map(Condition::holds)
                                .orElse(true))
                .ifPresent(behind -> event(session, true, behind.reason(), behind.message(), now));
        timeStartUp(before, after, now);
    }

    private void timeStartUp(SessionStatus before, SessionStatus after, Instant now) {
        JobStatus was = before.job();
        JobStatus job = after.job();
        if (was == null || job == null) {
            return;
        }
        if (was.id() == null && job.id() != null) {
            step("submit", job.submittedAt(), now);
        }
        if (job.readyAt() != null && !job.readyAt().equals(was.readyAt())) {
            Instant checkedIn = latest(after, NodeStatus::checkedInAt);
            Instant ready = latest(after, NodeStatus::readyAt);
            step("queue", job.restarts() == 0 ? job.submittedAt() : null, checkedIn);
            step("start", checkedIn, ready);
            step("publish", ready, now);
        }
    }

    private static @Nullable Instant latest(SessionStatus status, Function<NodeStatus, @Nullable Instant> time) {
        return status.nodes().stream()
                .flatMap(node -> Stream.ofNullable(time.apply(node)))
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    private void step(String step, @Nullable Instant from, @Nullable Instant to) {
        if (from != null && to != null) {
            Timer.builder("slurmvis.startup.step")
                    .description("Time in each step of a session's start")
                    .tag("step", step)
                    .serviceLevelObjectives(BUCKETS)
                    .register(metrics)
                    .record(Duration.between(from, to));
        }
    }

    private void event(VisSession session, boolean warning, String reason, String message, Instant now) {
        ObjectMeta meta = session.getMetadata();
        String time = now.truncatedTo(ChronoUnit.SECONDS).toString();
        try {
            kubernetes
                    .resource(new EventBuilder()
                            .withNewMetadata()
                            .withNamespace(meta.getNamespace())
                            // As in client-go, so that Events of the same second are listed in order.
                            .withName("%s.%x"
                                    .formatted(
                                            meta.getName(),
                                            ChronoUnit.NANOS.between(Instant.EPOCH, now) + (warning ? 1 : 0)))
                            .endMetadata()
                            .withNewInvolvedObject()
                            .withApiVersion(session.getApiVersion())
                            .withKind(session.getKind())
                            .withNamespace(meta.getNamespace())
                            .withName(meta.getName())
                            .withUid(meta.getUid())
                            .endInvolvedObject()
                            .withType(warning ? "Warning" : "Normal")
                            .withReason(reason)
                            .withMessage(Texts.head(message, MAX_EVENT_MESSAGE))
                            .withNewSource("slurmvis-operator", null)
                            .withFirstTimestamp(time)
                            .withLastTimestamp(time)
                            .withCount(1)
                            .build())
                    .create();
        } catch (KubernetesClientException e) {
            // A namespace that is being deleted takes no Events, and the status says the same.
            LOG.debug("Could not record an Event: {}", e.getMessage());
        }
    }
}
