package dev.slurmvis.operator.session;

import dev.slurmvis.api.JobStatus;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.operator.lifecycle.Action;
import dev.slurmvis.operator.lifecycle.Action.JobRef;
import dev.slurmvis.operator.lifecycle.Decision;
import dev.slurmvis.operator.lifecycle.Reason;
import dev.slurmvis.operator.lifecycle.Sighting;
import dev.slurmvis.operator.session.Memory.Followed;
import dev.slurmvis.operator.slurm.JobState;
import dev.slurmvis.operator.slurm.Slurm;
import dev.slurmvis.operator.slurm.SlurmException;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks Slurm for the states of all jobs in one call, and wakes the sessions whose job has changed. On each round it also
 * picks one quiet job for a fresh reading, since a state does not show why a job waits or when it will end. So a steady
 * cluster sees two calls a round, however many sessions there are.
 */
public final class JobPoller {
    private static final Logger LOG = LoggerFactory.getLogger(JobPoller.class);

    /** A hiccup is not worth rewriting every waiting session's status for. */
    private static final Duration OUTAGE_AFTER = Duration.ofSeconds(15);

    private static final Duration STUCK_AFTER = Duration.ofMinutes(10);
    private static final Duration SLOWEST_READING = Duration.ofSeconds(30);

    /** The last is longer than the minute in which Slurm goes through its whole queue by default. */
    private static final List<Duration> ASK_FOR_REASON_AFTER =
            List.of(Duration.ofSeconds(4), Duration.ofSeconds(15), Duration.ofSeconds(65));

    private static final int REASONS_IN_A_ROUND = 50;

    final Revenants revenants;
    private final Slurm slurm;
    private final String user;
    private final Sessions sessions;
    private final InstantSource clock;

    private Set<Long> missing = Set.of();
    private volatile Instant lastRound;
    private volatile @Nullable Instant failingSince;
    private volatile @Nullable String outage;

    /** Polls as {@code user}: Slurm's own, from whom {@code PrivateData} hides nothing. */
    public JobPoller(Slurm slurm, String user, Sessions sessions, InstantSource clock, MeterRegistry metrics) {
        this.slurm = slurm;
        this.user = user;
        this.sessions = sessions;
        this.clock = clock;
        revenants = new Revenants(slurm, clock);
        lastRound = clock.instant();
        metrics.gauge("slurmvis.slurm.up", this, poller -> poller.failingSince == null ? 1 : 0);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A round that dies stops the schedule, which isAlive reports.
    public void start(Duration interval) {
        Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "job-poller"))
                .scheduleWithFixedDelay(this::poll, 0, interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    public boolean isAlive() {
        return lastRound.plus(STUCK_AFTER).isAfter(clock.instant());
    }

    @Nullable
    String outage() {
        return outage;
    }

    void follow(Memory memory, Decision decision) {
        Followed before = memory.followed;
        Sighting last = memory.results().sighting();
        if (before != null
                && !before.job().equals(decision.followed())
                && last != null
                && last.id() == before.job().id()
                && last.job() != null
                && last.job().state().ended()) {
            revenants.watch(before.job());
        }
        watchIfFinished(memory, decision.status());
        memory.unexplained = Reason.Scheduling.name().equals(decision.status().reason());
        JobStatus job = decision.status().job();
        memory.followed = decision.followed() == null || job == null || job.state() == null
                ? null
                : new Followed(decision.followed(), JobState.parse(job.state()));
    }

    /** By its status, since the operator before this one may have seen the end. */
    private void watchIfFinished(Memory memory, SessionStatus status) {
        JobStatus job = status.job();
        if (status.phase() != null
                && status.phase().finished()
                && job != null
                && job.id() != null
                && job.user() != null
                && job.endsAt() != null
                && job.state() != null
                && JobState.parse(job.state()).ended()) {
            revenants.watch(new JobRef(memory.identity.mark(status.attempt()), job.user(), job.id()), job.endsAt());
        }
    }

    void poll() {
        Map<Memory, Followed> followed = new HashMap<>();
        for (Memory memory : sessions.all()) {
            Optional.ofNullable(memory.followed).ifPresent(job -> followed.put(memory, job));
        }
        try {
            Set<JobRef> ended = revenants.watched();
            Set<Long> ids = Stream.concat(followed.values().stream().map(Followed::job), ended.stream())
                    .map(JobRef::id)
                    .collect(Collectors.toSet());
            Map<Long, JobState> states = ids.isEmpty() ? Map.of() : slurm.states(user, ids);
            compare(followed, states);
            revenants.cancelAmong(ended, states);
            if (failingSince != null) {
                LOG.info("Slurm answers again");
            }
            failingSince = null;
            announce(null, followed.keySet());
        } catch (SlurmException e) {
            Instant since = failingSince;
            if (since == null) {
                LOG.warn("Cannot poll Slurm: {}", e.getMessage());
                failingSince = clock.instant();
            } else if (outage == null && since.plus(OUTAGE_AFTER).isBefore(clock.instant())) {
                announce(e.getMessage(), followed.keySet());
            }
        }
        lastRound = clock.instant();
    }

    private void compare(Map<Memory, Followed> followed, Map<Long, JobState> states) {
        Set<Long> missingNow = new HashSet<>();
        followed.forEach((memory, known) -> {
            long id = known.job().id();
            JobState state = states.get(id);
            if (state == null) {
                missingNow.add(id);
            }
            if (state == null ? !missing.contains(id) : !state.equals(known.state())) {
                refresh(memory);
            }
        });
        missing = missingNow;
        Instant now = clock.instant();
        followed.keySet().stream()
                .filter(memory -> awaitsReason(memory, now))
                .sorted(Comparator.comparingInt(memory -> memory.reading().unchanged()))
                .limit(REASONS_IN_A_ROUND)
                .toList()
                .forEach(JobPoller::refresh);
        followed.keySet().stream()
                .filter(memory -> !memory.results().outdated() && lateness(memory, now) >= 1)
                .max(Comparator.comparingDouble(memory -> lateness(memory, now)))
                .ifPresent(JobPoller::refresh);
    }

    /** A new job has no reason to wait until the scheduler has seen it, and its user is eager to know that reason. */
    private static boolean awaitsReason(Memory memory, Instant now) {
        Memory.Reading last = memory.reading();
        return memory.unexplained
                && !memory.results().outdated()
                && last.unchanged() < ASK_FOR_REASON_AFTER.size()
                && !last.at().plus(ASK_FOR_REASON_AFTER.get(last.unchanged())).isAfter(now);
    }

    /** The age of a reading, in units of its interval, which doubles for as long as the job stays as it is. */
    private static double lateness(Memory memory, Instant now) {
        Memory.Reading last = memory.reading();
        Duration interval = Errands.doubled(Duration.ofSeconds(1), last.unchanged(), SLOWEST_READING);
        return (double) Duration.between(last.at(), now).toMillis() / interval.toMillis();
    }

    private static void refresh(Memory memory) {
        memory.record(results -> results.outdated(true));
        Errands.hurry(memory, Action.Read.class);
        memory.wake();
    }

    private void announce(@Nullable String trouble, Set<Memory> concerned) {
        if (!Objects.equals(outage, trouble)) {
            outage = trouble;
            concerned.forEach(Memory::wake);
        }
    }
}
