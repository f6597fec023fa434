package dev.slurmvis.agent.run;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Counts the time for which a session has been seen awake and unwatched. A new agent starts from zero. */
final class IdleClock {
    private Duration idle = Duration.ZERO;
    private @Nullable Instant lastIdleLook;

    /** Only the time between two looks that both found it idle counts, so any doubt is in the user's favour. */
    Duration look(Instant now, boolean watched, boolean suspended) {
        if (watched) {
            idle = Duration.ZERO;
        } else if (!suspended && lastIdleLook != null) {
            idle = idle.plus(Duration.between(lastIdleLook, now));
        }
        lastIdleLook = watched || suspended ? null : now;
        return idle;
    }

    /** For a session that has, for now, no idle timeout. */
    void reset() {
        idle = Duration.ZERO;
        lastIdleLook = null;
    }
}
