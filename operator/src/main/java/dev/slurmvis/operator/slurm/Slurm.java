package dev.slurmvis.operator.slurm;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the operator asks of Slurm. Every call is made as the given user, and can do no more than they could. */
public interface Slurm {

    /**
     * A job that Slurm has created.
     *
     * @param misread the parts of the request that Slurm ignored, which make it another job than was asked for
     */
    record Submitted(long id, List<String> misread) {}

    Submitted submit(JobRequest request) throws SlurmException;

    /** The states of many jobs in one cheap call. Jobs that Slurm does not know are left out. */
    Map<Long, JobState> states(String user, Set<Long> ids) throws SlurmException;

    /** One job, unless the controller has forgotten it. */
    Optional<Job> job(String user, long id) throws SlurmException;

    /** The last run of a job as slurmdbd has it, if it has. */
    Optional<Job> accounted(String user, long id) throws SlurmException;

    /** Any job, or each task of an array such as {@code 4711} or {@code 4711_3}, however long ago it ended. */
    List<Job> jobsOf(String user, String id) throws SlurmException;

    /** Every session's job that the user can see. This is costly: slurmrestd cannot filter it. */
    List<Job> jobs(String user) throws SlurmException;

    /** The types of GPU that the cluster's nodes have. */
    Set<String> gpuTypes(String user) throws SlurmException;

    /** Cancels a job. One that has ended already is no error. */
    void cancel(String user, long id) throws SlurmException;

    /** Cancels a job unless it has started. */
    void cancelIfPending(String user, long id) throws SlurmException;

    void setTimeLimit(String user, long id, int minutes) throws SlurmException;

    void setBeginTime(String user, long id, Instant time) throws SlurmException;
}
