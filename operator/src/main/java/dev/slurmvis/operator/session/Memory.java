package dev.slurmvis.operator.session;

import static java.util.Objects.requireNonNull;

import dev.slurmvis.operator.lifecycle.Action.JobRef;
import dev.slurmvis.operator.lifecycle.Observation.Identity;
import dev.slurmvis.operator.lifecycle.Results;
import dev.slurmvis.operator.lifecycle.Sighting;
import dev.slurmvis.operator.slurm.Job;
import dev.slurmvis.operator.slurm.JobState;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What this process knows of one session beyond its status. */
final class Memory {
    final Identity identity;

    /** The action of each kind that is under way or waits to be repeated. Guarded by this object. */
    final Map<Class<?>, Errands.Errand> errands = new HashMap<>();

    /** How many submits in a row have vanished. */
    final AtomicInteger lostSubmits = new AtomicInteger();

    /** The resource version that the operator's own last write made. The cache may be behind it. */
    volatile long writtenVersion;

    /** The resource version that the sessions which wait for this one were last woken for. */
    volatile long announcedVersion;

    volatile @Nullable Followed followed;

    /** Whether its job waits, and Slurm has not said why. */
    volatile boolean unexplained;

    /** Whether it would leave nothing behind if it went now. */
    volatile boolean settled;

    /** Whether the tenant's role has been told of the session's access Secret. */
    volatile boolean secretAnnounced;

    final Object readingLock = new Object();

    private final AtomicReference<Results> results = new AtomicReference<>(Results.NONE);
    private final AtomicReference<Reading> reading;
    private final Runnable wake;

    /** A job to poll, and the state that the status gives it. */
    record Followed(JobRef job, JobState state) {}

    /** When the job's details were last read, and how many readings in a row found the same state. */
    record Reading(Instant at, int unchanged) {}

    Memory(Identity identity, Instant now, Runnable wake) {
        this.identity = identity;
        this.wake = wake;
        // After a restart, every job is taken to have been quiet for long.
        reading = new AtomicReference<>(new Reading(now, Short.MAX_VALUE));
    }

    Results results() {
        return requireNonNull(results.get());
    }

    void record(UnaryOperator<Results> change) {
        results.updateAndGet(change);
    }

    void sighted(Sighting sighting, Instant now) {
        Optional<JobState> before =
                stateOf(results.getAndUpdate(old -> old.sighted(sighting)).sighting());
        reading.updateAndGet(last -> new Reading(now, before.equals(stateOf(sighting)) ? last.unchanged() + 1 : 0));
    }

    Reading reading() {
        return requireNonNull(reading.get());
    }

    /** Has the session reconciled soon. */
    void wake() {
        wake.run();
    }

    private static Optional<JobState> stateOf(@Nullable Sighting sighting) {
        return Optional.ofNullable(sighting).map(Sighting::job).map(Job::state);
    }
}
