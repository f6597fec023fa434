package dev.slurmvis.operator.session;

import dev.slurmvis.operator.lifecycle.Action.JobRef;
import dev.slurmvis.operator.slurm.JobState;
import dev.slurmvis.operator.slurm.Slurm;
import dev.slurmvis.operator.slurm.SlurmException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A slurmctld that crashes may come back with a job alive that it had called ended. That job has no session and no
 * processes, but it has its GPUs or its place in the queue. So ended jobs are watched until Slurm has saved their end.
 */
final class Revenants {
    private static final Logger LOG = LoggerFactory.getLogger(Revenants.class);

    /** A quiet slurmctld saves the cancel of a waiting job only at its checkpoint, every five minutes. */
    private static final Duration UNTIL_SAVED = Duration.ofMinutes(6);

    private final Slurm slurm;
    private final InstantSource clock;
    private final Map<JobRef, Instant> until = new ConcurrentHashMap<>();

    Revenants(Slurm slurm, InstantSource clock) {
        this.slurm = slurm;
        this.clock = clock;
    }

    /** The job may be of the mark's attempt or of an earlier one. */
    void watch(JobRef job) {
        watch(job, clock.instant());
    }

    void watch(JobRef job, Instant ended) {
        if (ended.plus(UNTIL_SAVED).isAfter(clock.instant())) {
            until.put(job, ended.plus(UNTIL_SAVED));
        }
    }

    Set<JobRef> watched() {
        return Set.copyOf(until.keySet());
    }

    /** Takes the states that Slurm gave when it was asked about these jobs. */
    void cancelAmong(Set<JobRef> asked, Map<Long, JobState> states) {
        Instant now = clock.instant();
        for (JobRef job : asked) {
            JobState state = states.get(job.id());
            if (state != null && !state.ended()) {
                cancel(job);
            } else {
                until.computeIfPresent(job, (same, time) -> time.isAfter(now) ? time : null);
            }
        }
    }

    private void cancel(JobRef job) {
        try {
            // The same crash can make Slurm give the id to another job.
            if (slurm.job(job.user(), job.id())
                    .filter(found -> job.mark().isOn(found) || job.mark().supersedes(found))
                    .isEmpty()) {
                until.remove(job);
                return;
            }
            LOG.info("Cancelling job {}, which had ended and is back", job.id());
            slurm.cancel(job.user(), job.id());
            watch(job);
        } catch (SlurmException e) {
            LOG.warn("Cannot cancel job {}, and will try again: {}", job.id(), e.getMessage());
        }
    }
}
