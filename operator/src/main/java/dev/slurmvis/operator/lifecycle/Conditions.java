package dev.slurmvis.operator.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.Condition;
import dev.slurmvis.api.Phase;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** Writes conditions so that Flux, Argo CD and {@code kubectl wait} all read the truth. */
public final class Conditions {
    private final List<Condition> before;
    private final long generation;
    private final Instant now;
    private final List<Condition> after = new ArrayList<>();

    public Conditions(List<Condition> before, long generation, Instant now) {
        this.before = before;
        this.generation = generation;
        this.now = now.truncatedTo(ChronoUnit.SECONDS);
    }

    static List<Condition> of(Draft draft) {
        Conditions conditions = new Conditions(draft.seen.status().conditions(), draft.seen.generation(), draft.now);
        // Flux would wait for ever on Ready=False, so a session that ended normally has no Ready at all.
        if (draft.phase == Phase.Running && draft.says(Reason.Ready)) {
            conditions.set(Condition.READY, true, draft.why);
        } else if (draft.phase == Phase.Failed) {
            conditions.set(Condition.READY, false, draft.why).set(Condition.STALLED, true, draft.why);
        } else if (!draft.phase.finished()) {
            conditions.set(Condition.READY, false, draft.why).set(Condition.RECONCILING, true, draft.why);
        }
        if (draft.phase.finished()) {
            conditions.set(Condition.FINISHED, true, draft.why);
        }
        if (draft.plan != null && draft.phase != Phase.Stopped) {
            conditions.set(
                    Condition.UP_TO_DATE,
                    draft.behind == null,
                    requireNonNullElse(draft.behind, Reason.Applied.because("The job follows the spec.")));
        }
        return conditions.list();
    }

    /** Adds a condition. Its time moves only when its status does, and it holds the message's first line. */
    public Conditions set(String type, boolean holds, Explanation why) {
        Instant since = before.stream()
                .filter(old -> old.type().equals(type) && old.holds() == holds)
                .map(Condition::lastTransitionTime)
                .findFirst()
                .orElse(now);
        after.add(new Condition(
                type,
                holds ? "True" : "False",
                why.reason(),
                why.message().lines().findFirst().orElse(""),
                generation,
                since));
        return this;
    }

    public List<Condition> list() {
        return List.copyOf(after);
    }
}
