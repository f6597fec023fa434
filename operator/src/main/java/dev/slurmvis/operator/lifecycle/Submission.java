package dev.slurmvis.operator.lifecycle;

import java.time.Instant;

/** What became of a submit. */
public sealed interface Submission {
    /** It is on its way. */
    record InFlight() implements Submission {}

    /** Slurm has the job. */
    record Accepted(long id) implements Submission {}

    /** There is no job, and asking again would not help. */
    record Refused(Explanation why) implements Submission {}

    /** There is no job, and asking again may help. */
    record Deferred(Explanation why) implements Submission {}

    /** There may be a job. */
    record Unanswered(Explanation why) implements Submission {}

    /** It went unanswered, and a search has not found the job. */
    record NotFound(Instant retryAt) implements Submission {}
}
