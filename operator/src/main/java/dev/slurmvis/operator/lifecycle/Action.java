package dev.slurmvis.operator.lifecycle;

import dev.slurmvis.operator.slurm.JobMark;
import dev.slurmvis.operator.slurm.JobRequest;

/**
 * Something to do once the decision's status is stored. A decision names an action for as long as it is needed, so
 * each is safe to repeat, and whoever carries them out spaces the repeats.
 */
public sealed interface Action {

    /** A job that the status names. Whoever acts on it must first see the mark on it. */
    record JobRef(JobMark mark, String user, long id) {}

    /** Makes the attempt's Secrets, then submits its job. */
    record Submit(JobRequest request, String tokensFor) implements Action {}

    /** Replaces the tokens of the session's links. */
    record RenewTokens(String tokensFor) implements Action {}

    /** Looks for the job of a submit that went unanswered. */
    record Find(JobMark mark, String user) implements Action {}

    /** Cancels the jobs of attempts before this one. */
    record Sweep(JobMark mark, String user) implements Action {}

    /** Reads the job's details. Its state is here so that each change of it is followed up without delay. */
    record Read(JobRef job, String state) implements Action {}

    record Cancel(JobRef job) implements Action {}

    record CancelIfPending(JobRef job) implements Action {}

    record Shorten(JobRef job, int minutes) implements Action {}

    /** Lifts the delay that Slurm puts on a requeued job. */
    record StartNow(JobRef job) implements Action {}

    /** Removes the attempt's copies of Secrets, and any pod that its agents have left. */
    record CleanUp(int attempt) implements Action {}

    /** Sends a mail of some kind about one run. */
    record Mail(String kind, String run, String to, String subject, String text) implements Action {}
}
