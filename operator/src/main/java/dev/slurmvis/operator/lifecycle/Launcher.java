package dev.slurmvis.operator.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.Names;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.TenantSpec;
import dev.slurmvis.operator.plan.InvalidSpecException;
import dev.slurmvis.operator.plan.Planner;
import dev.slurmvis.operator.plan.Planner.Resolved;
import dev.slurmvis.operator.slurm.JobRequest;
import dev.slurmvis.operator.slurm.JobState;
import dev.slurmvis.operator.slurm.Tokens;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** From a spec to a job id. The attempt is stored before it is submitted, so a crash at any point leaves a trail. */
final class Launcher {
    static final Explanation SUBMITTING = Reason.Submitting.because("Submitting the job to Slurm.");

    private Launcher() {}

    /** What the spec comes to now: something to submit, or an obstacle. */
    sealed interface Prospect {}

    record Possible(TenantSpec tenant, Resolved resolved) implements Prospect {}

    record Blocked(Phase phase, Explanation why) implements Prospect {}

    /** Reads the spec, the profile and the tenant, and never the status, which a tenant may be able to write. */
    static Prospect prospect(Draft draft) {
        Observation seen = draft.seen;
        TenantSpec tenant = seen.tenant();
        if (tenant == null) {
            return new Blocked(
                    Phase.Pending,
                    Reason.TenantMissing.because(
                            "The namespace %1$s is not bound to a Slurm user. An administrator must create a VisTenant named %1$s."
                                    .formatted(seen.session().namespace())));
        }
        Optional<Explanation> objection = draft.site.objectionTo(tenant.slurmUser());
        if (objection.isPresent()) {
            return new Blocked(Phase.Failed, objection.get());
        }
        Optional<String> profile = Planner.profileName(seen.spec());
        if (profile.isPresent() && seen.profile() == null) {
            return new Blocked(
                    Phase.Pending,
                    Reason.ProfileMissing.because("There is no profile named " + profile.get()
                            + ". The session starts when there is; `kubectl get visprofiles` lists those that exist."));
        }
        try {
            return new Possible(
                    tenant, Planner.resolve(seen.spec(), seen.profile(), tenant.defaults(), draft.site.defaults()));
        } catch (InvalidSpecException e) {
            return new Blocked(Phase.Failed, invalid(e));
        }
    }

    static Explanation invalid(InvalidSpecException problem) {
        return Reason.InvalidSpec.because(problem.getMessage() + ".");
    }

    static void launch(Draft draft) {
        Prospect prospect = prospect(draft);
        if (prospect instanceof Possible) {
            prospect =
                    Predecessors.obstacle(draft.seen).map(Prospect.class::cast).orElse(prospect);
        }
        if (prospect instanceof Blocked blocked) {
            draft.say(blocked.phase(), blocked.why());
        } else if (prospect instanceof Possible possible) {
            if (draft.seen.seatFree()) {
                begin(draft, possible);
            } else {
                draft.say(
                        Phase.Pending,
                        Reason.SessionLimit.because(
                                "The namespace may have " + possible.tenant().maxSessions()
                                        + " sessions queued or running at once. This one starts when another ends, is stopped or is deleted."));
            }
        }
    }

    /** Whether submitting now would ask Slurm for something other than the stored attempt did. */
    static boolean differs(Draft draft, JobDraft job, Possible possible) {
        return !possible.resolved().plan().equals(draft.plan)
                || !possible.resolved().specDigest().equals(draft.specDigest)
                || !possible.tenant().slurmUser().equals(job.user);
    }

    /** Follows an attempt that is stored and has no job id yet. */
    static void followSubmit(Draft draft, JobDraft job) {
        Results results = draft.seen.results();
        Submission submission = results.submissionAttempt() == draft.attempt ? results.submission() : null;
        if (submission instanceof Submission.Accepted accepted) {
            job.id = accepted.id();
            job.state = JobState.PENDING;
            job.output = job.output == null ? null : JobRequest.outputOf(job.output, accepted.id());
            draft.secretName = Names.accessSecret(draft.seen.session().name());
        } else if (submission instanceof Submission.Refused refused) {
            job.output = null;
            draft.say(Phase.Failed, refused.why());
        } else if (submission instanceof Submission.Deferred deferred) {
            draft.say(Phase.Pending, deferred.why());
            retry(draft, job);
        } else if (submission instanceof Submission.NotFound notFound) {
            if (isUnwanted(draft) || !draft.waitsFor(notFound.retryAt())) {
                draft.surplusPossibleUntil = draft.now.plus(Tokens.LIFETIME);
                draft.startOver();
            }
        } else if (!(submission instanceof Submission.InFlight)) {
            // No answer came, or it came to an operator that has died since.
            if (submission instanceof Submission.Unanswered unanswered) {
                draft.say(Phase.Pending, unanswered.why());
            }
            if (job.user == null) {
                draft.startOver();
            } else {
                draft.act(new Action.Find(draft.mark(), job.user));
            }
        }
    }

    /** The attempt certainly has no job, so it can be submitted again as it is, unless it is no longer what is wanted. */
    private static void retry(Draft draft, JobDraft job) {
        if (!isUnwanted(draft) && prospect(draft) instanceof Possible possible && !differs(draft, job, possible)) {
            submit(draft, job, possible);
        } else {
            draft.startOver();
        }
    }

    private static boolean isUnwanted(Draft draft) {
        return draft.seen.deleting() || draft.seen.stopped();
    }

    private static void begin(Draft draft, Possible possible) {
        JobDraft job = new JobDraft();
        job.user = possible.tenant().slurmUser();
        job.submittedAt = draft.seen.now().truncatedTo(ChronoUnit.MILLIS);
        draft.job = job;
        draft.attempt++;
        draft.nodes = List.of();
        draft.needsCleanUp = true;
        draft.say(Phase.Pending, SUBMITTING);
        submit(draft, job, possible);
    }

    private static void submit(Draft draft, JobDraft job, Possible possible) {
        TenantSpec tenant = possible.tenant();
        Plan plan = possible.resolved().plan();
        String home =
                requireNonNullElse(tenant.home(), draft.site.homePattern()).replace("%u", tenant.slurmUser());
        JobRequest request = new JobRequest(
                draft.mark(),
                tenant.slurmUser(),
                home,
                plan,
                Planner.after(draft.seen.spec()).stream()
                        .filter(each -> each.job() != null)
                        .toList());
        job.output = request.output();
        draft.plan = plan;
        draft.specDigest = possible.resolved().specDigest();
        draft.inherited = possible.resolved().inherited();
        draft.run = Math.max(draft.seen.run(), requireNonNullElse(draft.run, 0));
        draft.tokensFor = WaysIn.stamp(draft, job);
        draft.act(new Action.Submit(request, draft.tokensFor));
    }
}
