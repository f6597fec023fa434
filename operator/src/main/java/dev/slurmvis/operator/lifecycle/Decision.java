package dev.slurmvis.operator.lifecycle;

import dev.slurmvis.api.SessionStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a session's status should be, and what to do once it is stored.
 *
 * @param followed the job whose state is to be polled
 * @param wakeAt when the decision could change though nothing else does
 * @param settled whether nothing of the session is left outside Kubernetes' own garbage collection
 */
public record Decision(
        SessionStatus status,
        List<Action> actions,
        Action.@Nullable JobRef followed,
        @Nullable Instant wakeAt,
        boolean settled) {}
