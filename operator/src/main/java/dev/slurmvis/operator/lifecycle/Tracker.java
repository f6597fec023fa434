package dev.slurmvis.operator.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.NodeStatus.State;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.Plan;
import dev.slurmvis.operator.lifecycle.Action.JobRef;
import dev.slurmvis.operator.slurm.Job;
import dev.slurmvis.operator.slurm.JobState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a job from its id to its end, by what Slurm says and by what the agents report. */
final class Tracker {
    /** Beyond the grace period, for a job to exit or for Slurm to finish with it. */
    private static final Duration SLACK = Duration.ofSeconds(10);

    /** For an agent's last report, or slurmdbd's record, which may trail the controller. */
    private static final Duration LAST_WORD = Duration.ofSeconds(4);

    /** For slurmdbd to come back and say how a forgotten job ended. */
    private static final Duration ACCOUNTING_PATIENCE = Duration.ofSeconds(60);

    /** Slurm's requeue delay is two minutes by default. A later begin time is somebody's wish. */
    private static final Duration LONGEST_REQUEUE_DELAY = Duration.ofMinutes(5);

    private final Draft draft;
    private final JobDraft job;
    private final JobRef ref;
    private final Plan plan;
    private @Nullable Job details;
    private boolean forgotten;
    private boolean needsReading;

    private Tracker(Draft draft, JobDraft job, JobRef ref, Plan plan) {
        this.draft = draft;
        this.job = job;
        this.ref = ref;
        this.plan = plan;
    }

    static void follow(Draft draft, JobDraft job, long id) {
        if (job.user == null || draft.plan == null) {
            draft.say(
                    Phase.Failed,
                    Reason.JobLost.because("The status has been altered, and no longer says whose job this is."));
            return;
        }
        new Tracker(draft, job, new JobRef(draft.mark(), job.user, id), draft.plan).follow();
    }

    private void follow() {
        takeSlurmsWord();
        takeAgentsWord();
        if (!job.state().pending() && !job.state().ended() && job.cancelledFor(Cancellation.Edited)) {
            job.cancelReason = null;
        }
        if (draft.seen.deleting() || draft.seen.stopped()) {
            job.cancelReason = Cancellation.Stopped.name();
        }
        if (forgotten || job.state().ended()) {
            conclude();
        } else {
            if (job.cancelReason == null) {
                Edits.apply(draft, job, ref, details);
            }
            proceed();
        }
        if (draft.liveJob() != null) {
            draft.followed = ref;
            if (needsReading || draft.seen.results().outdated() || (job.uid == null && !forgotten)) {
                draft.act(new Action.Read(ref, job.state() + " " + draft.why.reason()));
            }
        }
    }

    private void takeSlurmsWord() {
        Sighting sighting = draft.seen.results().sighting();
        if (sighting == null || sighting.id() != ref.id()) {
            return;
        }
        Job read = sighting.job();
        if (read == null) {
            forgotten = true;
        } else if (read.restarts() >= job.restarts || read.state().ended()) {
            details = read;
            job.absorb(read, draft.now);
        } else {
            needsReading = true;
        }
    }

    /** An agent serves only a running job, so its entry is newer than any reading that says the job waits. */
    private void takeAgentsWord() {
        List<NodeStatus> ofAttempt = draft.nodes.stream()
                .filter(node -> node.attempt() == draft.attempt)
                .toList();
        if (!job.state().ended()) {
            ofAttempt.forEach(node -> job.advanceTo(node.restarts()));
        }
        draft.nodes = ofAttempt.stream()
                .filter(node -> node.restarts() >= job.restarts)
                .toList();
        if (!draft.nodes.isEmpty() && job.state().pending()) {
            job.state = JobState.RUNNING;
            job.startsAt = null;
            details = null;
            needsReading = true;
        }
        // A short program may have been ready and gone again between two looks.
        boolean hasBeenReady = draft.nodes.stream()
                        .filter(node -> node.state() == State.Ready || node.readyAt() != null)
                        .count()
                >= plan.slurm().nodes();
        if (hasBeenReady && job.readyAt == null) {
            job.readyAt = draft.now;
        }
    }

    private void proceed() {
        JobState state = job.state();
        if (job.cancelledFor(Cancellation.Edited)) {
            sayEnding();
            draft.act(new Action.CancelIfPending(ref));
        } else if (job.cancelReason != null || Verdict.lastReport(draft.nodes).isPresent()) {
            windDown();
        } else if (state.pending()) {
            queue();
        } else if (state.suspended()) {
            draft.say(
                    Phase.Suspended,
                    Reason.Suspended.because(
                            "Slurm has suspended the job. Nothing is lost: the session goes on when Slurm resumes it."));
        } else {
            Readiness.describe(draft, job, plan);
        }
    }

    private void queue() {
        if (draft.seen.slurmOutage() != null) {
            draft.say(
                    Phase.Queued,
                    Reason.SlurmUnavailable.because("Job " + ref.id() + " was waiting when last seen.")
                            .and(outage()));
        } else if (details != null) {
            draft.say(Phase.Queued, Waits.explain(details, plan.slurm(), job.startsAt));
            Instant start = details.start();
            if (details.restarts() > 0
                    && details.reason().equals("BeginTime")
                    && start != null
                    && start.isAfter(draft.now)
                    && start.isBefore(draft.now.plus(LONGEST_REQUEUE_DELAY))
                    && !job.state().completing()) {
                draft.act(new Action.StartNow(ref));
            }
        } else if (draft.phase != Phase.Queued
                || draft.says(Reason.SlurmUnavailable)
                || draft.says(Reason.Scheduling)) {
            draft.say(Phase.Queued, Waits.SCHEDULING);
            needsReading = true;
        } else {
            // After a restart the stored reason stands, unless something hangs on it.
            needsReading |= draft.says(Reason.Requeued);
        }
    }

    /** The job is alive and should not be. An agent's report is not shown as the verdict yet: Slurm's may differ. */
    private void windDown() {
        Instant since = endingSince();
        if (job.cancelReason == null
                && !draft.waitsFor(since.plus(draft.site.gracePeriod()).plus(SLACK))) {
            job.cancelReason = Cancellation.Overdue.name();
        }
        if (job.cancelReason == null) {
            needsReading = true;
        } else {
            draft.act(new Action.Cancel(ref));
        }
        sayEnding();
    }

    private void conclude() {
        Instant since = endingSince();
        if (!isOver(since)) {
            needsReading = true;
            sayEnding();
        } else if (job.cancelledFor(Cancellation.Stopped)) {
            draft.say(Phase.Stopped, draft.seen.deleting() ? Decider.DELETED : Decider.STOPPED);
        } else if (job.cancelledFor(Cancellation.RunAgain)
                || (job.cancelledFor(Cancellation.Edited) && job.state().is("CANCELLED"))) {
            draft.startOver();
        } else {
            Verdict verdict = Verdict.of(details, job, draft.nodes, plan);
            draft.say(verdict.phase(), verdict.why());
        }
    }

    /** Whether the job's processes are gone and everything has been heard, or has been waited for long enough. */
    private boolean isOver(Instant since) {
        if (forgotten) {
            return job.cancelReason != null || !draft.waitsFor(since.plus(ACCOUNTING_PATIENCE));
        }
        if (details == null) {
            return false;
        }
        // A job on a dead node stays COMPLETING for as long as the node is dead.
        Instant ended =
                job.endsAt != null && job.endsAt.isAfter(since) && !job.endsAt.isAfter(draft.now) ? job.endsAt : since;
        if (job.state().completing()
                && draft.waitsFor(ended.plus(draft.site.gracePeriod()).plus(SLACK))) {
            return false;
        }
        boolean moreToHear = job.state().is("CANCELLED")
                ? details.cancelledBy().isEmpty()
                : (job.state().is("COMPLETED") || job.state().is("FAILED"))
                        && !draft.nodes.isEmpty()
                        && Verdict.lastReport(draft.nodes).isEmpty();
        return job.cancelReason != null || !moreToHear || !draft.waitsFor(since.plus(LAST_WORD));
    }

    private Instant endingSince() {
        job.endingSince = requireNonNullElse(job.endingSince, draft.now);
        return job.endingSince;
    }

    /** Unless another job is to follow, the phase stays what it was until the outcome is certain. */
    private void sayEnding() {
        if (job.cancelledFor(Cancellation.RunAgain) || job.cancelledFor(Cancellation.Edited)) {
            draft.say(
                    Phase.Pending,
                    Reason.Restarting.because("Ending job " + ref.id() + ", to start again.")
                            .and(outage()));
            return;
        }
        Explanation why = job.cancelledFor(Cancellation.Stopped)
                ? Reason.Stopping.because("Ending job " + ref.id() + ".")
                : Reason.Ending.because("Job " + ref.id() + " is ending.")
                        .and(Verdict.lastReport(draft.nodes)
                                .map(NodeStatus::message)
                                .orElse(""));
        draft.say(draft.phase == Phase.Pending ? Phase.Queued : draft.phase, why.and(outage()));
    }

    private String outage() {
        String outage = draft.seen.slurmOutage();
        return outage == null ? "" : "Slurm is not answering (" + outage + "); the operator keeps trying.";
    }
}
