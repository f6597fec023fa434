package dev.slurmvis.operator.lifecycle;

import dev.slurmvis.api.Phase;
import dev.slurmvis.api.TenantSpec;
import java.time.Duration;
import java.time.Instant;

/** The life of a session, as a pure function. */
public final class Decider {
    static final Explanation STOPPED =
            Reason.Stopped.because("Stopped; it holds nothing. Set spec.stopped to false to start it again.");
    static final Explanation DELETED = Reason.Stopped.because("Stopped, because the session is being deleted.");

    private static final Duration SWEEP_INTERVAL = Duration.ofSeconds(20);

    /** How fresh the search must be that lets a deleted session go. A job that is later still ends when it starts. */
    private static final Duration LAST_SWEEP = Duration.ofSeconds(3);

    private final Site site;

    public Decider(Site site) {
        this.site = site;
    }

    /** Each step may hand the session on to the next, so that one pass takes it as far as it can go. */
    public Decision decide(Observation seen) {
        Draft draft = new Draft(seen, site);
        JobDraft job = draft.liveJob();
        if (job != null && job.id == null) {
            Launcher.followSubmit(draft, job);
        }
        job = draft.liveJob();
        if (job != null && job.id != null) {
            Tracker.follow(draft, job, job.id);
        }
        if (draft.liveJob() == null) {
            betweenJobs(draft);
        }
        boolean swept = sweep(draft);
        WaysIn.offer(draft);
        Notices.send(draft);
        return draft.finish(Conditions.of(draft), draft.liveJob() == null && !draft.needsCleanUp && swept);
    }

    private static void betweenJobs(Draft draft) {
        Observation seen = draft.seen;
        if (seen.stopped() || (seen.deleting() && !draft.phase.finished())) {
            draft.say(Phase.Stopped, seen.deleting() ? DELETED : STOPPED);
        } else if (draft.phase.finished() && !seen.deleting() && Edits.revives(draft)) {
            draft.startOver();
        }
        if (draft.needsCleanUp && seen.results().cleanedAttempt() != draft.attempt) {
            draft.act(new Action.CleanUp(draft.attempt));
            return;
        }
        draft.needsCleanUp = false;
        if (!draft.phase.finished()) {
            Launcher.launch(draft);
        }
    }

    /**
     * A submit that timed out may still become a job until its token has expired. No agent would serve it, but it would
     * take a place in the queue. Says whether a search has just been made, or none is needed.
     */
    private static boolean sweep(Draft draft) {
        Instant until = draft.surplusPossibleUntil;
        Instant sweptAt = draft.seen.results().sweptAt();
        TenantSpec tenant = draft.seen.tenant();
        String user = draft.job != null ? draft.job.user : tenant != null ? tenant.slurmUser() : null;
        if (until == null || user == null || (sweptAt != null && sweptAt.isAfter(until))) {
            draft.surplusPossibleUntil = null;
            return true;
        }
        boolean recent =
                sweptAt != null && draft.waitsFor(sweptAt.plus(draft.seen.deleting() ? LAST_SWEEP : SWEEP_INTERVAL));
        if (!recent) {
            int firstSpared = draft.liveJob() == null ? draft.attempt + 1 : draft.attempt;
            draft.act(new Action.Sweep(draft.seen.session().mark(firstSpared), user));
        }
        return recent;
    }
}
