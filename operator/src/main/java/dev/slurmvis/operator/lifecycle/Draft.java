package dev.slurmvis.operator.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.Condition;
import dev.slurmvis.api.Endpoints;
import dev.slurmvis.api.Ledger;
import dev.slurmvis.api.Ledger.Adjustable;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.operator.slurm.JobMark;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link Decision} in the making. It starts as the stored status, and never leaves the call that made it. */
final class Draft {
    final Observation seen;
    final Site site;

    /** Status holds whole seconds, as Kubernetes' own timestamps do. */
    final Instant now;

    Phase phase;
    Explanation why;
    int attempt;

    @Nullable
    Plan plan;

    @Nullable
    JobDraft job;

    List<NodeStatus> nodes;

    @Nullable
    Endpoints endpoints;

    @Nullable
    String secretName;

    @Nullable
    Integer run;

    @Nullable
    String specDigest;

    @Nullable
    Adjustable inherited;

    @Nullable
    Instant surplusPossibleUntil;

    boolean needsCleanUp;

    @Nullable
    String tokensFor;

    final Map<String, String> mailed;

    /** Why the plan is behind the spec, if it is. */
    @Nullable
    Explanation behind;

    Action.@Nullable JobRef followed;
    private final List<Action> actions = new ArrayList<>();
    private @Nullable Instant wakeAt;

    Draft(Observation seen, Site site) {
        this.seen = seen;
        this.site = site;
        now = seen.now().truncatedTo(ChronoUnit.SECONDS);
        SessionStatus status = seen.status();
        phase = requireNonNullElse(status.phase(), Phase.Pending);
        why = status.reason() == null
                ? Launcher.SUBMITTING
                : new Explanation(status.reason(), requireNonNullElse(status.message(), ""));
        attempt = status.attempt();
        plan = status.plan();
        job = status.job() == null ? null : new JobDraft(status.job());
        nodes = status.nodes();
        secretName = status.secretName();
        Ledger ledger = requireNonNullElse(status.ledger(), new Ledger(null, null, null, null, null, null, Map.of()));
        run = ledger.run();
        specDigest = ledger.specDigest();
        inherited = ledger.inherited();
        surplusPossibleUntil = ledger.surplusPossibleUntil();
        needsCleanUp = Boolean.TRUE.equals(ledger.needsCleanUp());
        tokensFor = ledger.tokensFor();
        mailed = new HashMap<>(ledger.mailed());
    }

    void say(Phase newPhase, Explanation explanation) {
        phase = newPhase;
        why = explanation;
    }

    boolean says(Reason reason) {
        return why.reason().equals(reason.name());
    }

    void act(Action action) {
        actions.add(action);
    }

    /** Whether the time is still to come. If so, the session is looked at again then. */
    boolean waitsFor(Instant time) {
        boolean ahead = seen.now().isBefore(time);
        if (ahead && (wakeAt == null || time.isBefore(wakeAt))) {
            wakeAt = time;
        }
        return ahead;
    }

    JobMark mark() {
        return seen.session().mark(attempt);
    }

    /** The job that Slurm has, or may have, and that has not been seen to its end. */
    @Nullable
    JobDraft liveJob() {
        return phase.finished() ? null : job;
    }

    boolean runRaised() {
        return run != null && seen.run() > run;
    }

    /** Drops the attempt, which must have no job left, so that the next can begin. */
    void startOver() {
        job = null;
        plan = null;
        nodes = List.of();
        behind = null;
        followed = null;
        say(Phase.Pending, Reason.Restarting.because("Starting again."));
    }

    Decision finish(List<Condition> conditions, boolean settled) {
        SessionStatus status = new SessionStatus(
                seen.generation(),
                phase,
                why.reason(),
                why.message(),
                attempt,
                plan,
                job == null ? null : job.build(),
                nodes,
                endpoints,
                seen.status().viewer(),
                secretName,
                new Ledger(
                        run,
                        specDigest,
                        inherited,
                        surplusPossibleUntil,
                        needsCleanUp ? true : null,
                        tokensFor,
                        mailed),
                conditions);
        return new Decision(status, List.copyOf(actions), followed, wakeAt, settled);
    }
}
