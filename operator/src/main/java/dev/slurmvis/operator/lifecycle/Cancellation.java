package dev.slurmvis.operator.lifecycle;

/** The values of {@code status.job.cancelReason}. It is stored first, so that our own cancel is never a surprise. */
enum Cancellation {
    /** The session is stopped or deleted. */
    Stopped,
    /** {@code run} has been raised. */
    RunAgain,
    /** The spec has changed while the job waits. A job that starts first is spared. */
    Edited,
    /** An agent has ended the session, and the job has not gone by itself. */
    Overdue
}
