package dev.slurmvis.operator.lifecycle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.Ledger.Adjustable;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.SessionSpec;
import dev.slurmvis.operator.plan.InvalidSpecException;
import dev.slurmvis.operator.plan.Planner;
import dev.slurmvis.operator.plan.SpecDigest;
import dev.slurmvis.operator.slurm.Job;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a change of the spec does to a session that has been submitted. Changes of profile or tenant do nothing. */
final class Edits {
    private static final Explanation RESTART_NEEDED = Reason.RestartNeeded.because(
            "The spec has changed since the job was submitted. Raise spec.run to start again with it.");

    private Edits() {}

    /** The difference between the spec and the plan. */
    private record Change(Adjustable has, Adjustable wants, boolean elsewhere) {

        static Change of(Draft draft, Plan plan) throws InvalidSpecException {
            Adjustable has = Planner.adjustableOf(plan);
            SessionSpec spec = draft.seen.spec();
            // By way of a plan, which drops what has no meaning for it, such as a batch's idle timeout.
            Plan wanted = Planner.with(plan, Planner.adjust(spec, requireNonNullElse(draft.inherited, has)));
            return new Change(
                    has, Planner.adjustableOf(wanted), !SpecDigest.of(spec).equals(draft.specDigest));
        }

        /** Slurm lets a user lower a time limit, but not raise it. */
        boolean needsNewJob() {
            return elsewhere || wants.timeLimitMinutes() > has.timeLimitMinutes();
        }
    }

    /** For a job that waits or runs. */
    static void apply(Draft draft, JobDraft job, Action.JobRef ref, @Nullable Job details) {
        Plan plan = requireNonNull(draft.plan);
        boolean waiting = job.state().pending();
        if (waiting && draft.runRaised()) {
            // It is about to run anyway, and keeps its place.
            draft.run = draft.seen.run();
        }
        try {
            Change change = Change.of(draft, plan);
            Adjustable wants = change.wants();
            draft.plan = Planner.with(
                    plan,
                    new Adjustable(
                            wants.resolution(),
                            wants.idleTimeoutSeconds(),
                            shorten(draft, job, ref, details, change),
                            wants.reversePort()));
            if (draft.runRaised() || (waiting && change.needsNewJob())) {
                replace(draft, job, waiting ? Cancellation.Edited : Cancellation.RunAgain);
            } else if (change.needsNewJob()) {
                draft.behind = RESTART_NEEDED;
            }
        } catch (InvalidSpecException e) {
            draft.behind = Launcher.invalid(e);
        }
    }

    /** Whether a finished session should start again. If not, notes whether its spec has moved on. */
    static boolean revives(Draft draft) {
        JobDraft job = draft.job;
        Plan plan = draft.plan;
        if (draft.phase == Phase.Stopped || draft.runRaised() || job == null || plan == null) {
            return true;
        }
        // A refused request never became a job, so a mended profile or tenant counts as an edit too.
        if (job.id == null
                && Launcher.prospect(draft) instanceof Launcher.Possible possible
                && Launcher.differs(draft, job, possible)) {
            return true;
        }
        try {
            Change change = Change.of(draft, plan);
            draft.behind = change.elsewhere() || !change.wants().equals(change.has()) ? RESTART_NEEDED : null;
        } catch (InvalidSpecException e) {
            draft.behind = Launcher.invalid(e);
        }
        return draft.behind != null && draft.phase == Phase.Failed && job.readyAt == null && job.restarts == 0;
    }

    /** Gives up a job only for a spec that could take its place. */
    private static void replace(Draft draft, JobDraft job, Cancellation why) {
        if (Launcher.prospect(draft) instanceof Launcher.Blocked blocked) {
            draft.behind = blocked.why();
        } else {
            job.cancelReason = why.name();
        }
    }

    /** Returns the time limit that is in force. */
    private static int shorten(Draft draft, JobDraft job, Action.JobRef ref, @Nullable Job details, Change change) {
        int has = change.has().timeLimitMinutes();
        int wants = change.wants().timeLimitMinutes();
        if (wants >= has) {
            return has;
        }
        if (details != null && details.timeLimitMinutes() > 0 && details.timeLimitMinutes() <= wants) {
            return wants;
        }
        int limit = details == null ? has : details.timeLimitMinutes();
        Instant wouldEnd = job.endsAt == null ? null : job.endsAt.minus(Duration.ofMinutes(limit - wants));
        if (wouldEnd != null && !wouldEnd.isAfter(draft.now)) {
            draft.behind = Reason.TimeLimitPassed.because("The session has already run for more than "
                    + Explanation.minutes(wants) + ", and an edit never ends a session. Set spec.stopped to end it.");
        } else if (wouldEnd != null || job.state().pending()) {
            draft.act(new Action.Shorten(ref, wants));
        }
        return has;
    }
}
