package dev.slurmvis.operator.session;

import dev.slurmvis.operator.slurm.Job;
import dev.slurmvis.operator.slurm.Slurm;
import dev.slurmvis.operator.slurm.SlurmException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Shares the costly list of a user's jobs. After a crash in a rush, a thousand sessions each need to search it, and any
 * list that was begun after a session asked will do for that session.
 */
final class JobLists {
    private static final Duration KEEP = Duration.ofMinutes(1);

    record JobList(Instant began, List<Job> jobs) {}

    private final Slurm slurm;
    private final InstantSource clock;
    private final Map<String, JobList> latest = new HashMap<>();

    JobLists(Slurm slurm, InstantSource clock) {
        this.slurm = slurm;
        this.clock = clock;
    }

    /** One at a time, since slurmctld locks its jobs while it packs them. */
    synchronized JobList of(String user, Instant asked) throws SlurmException {
        Instant now = clock.instant();
        latest.values().removeIf(list -> list.began().plus(KEEP).isBefore(now));
        JobList list = latest.get(user);
        if (list == null || !list.began().isAfter(asked)) {
            list = new JobList(now, slurm.jobs(user));
            latest.put(user, list);
        }
        return list;
    }
}
