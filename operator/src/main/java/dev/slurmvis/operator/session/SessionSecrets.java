package dev.slurmvis.operator.session;

import dev.slurmvis.api.Plan;
import dev.slurmvis.operator.lifecycle.Explanation;
import dev.slurmvis.operator.lifecycle.Observation.Identity;
import java.util.Optional;

/** What an attempt needs in Kubernetes before its job is submitted, and leaves there afterwards. */
public interface SessionSecrets {
    /** Writes new passwords and all copies, or says what is in the way. */
    Optional<Explanation> provide(Identity session, Plan plan, String tokensFor);

    /** Replaces the tokens, and keeps all else. */
    void renewTokens(Identity session, String tokensFor);

    /** Removes the copies, and any pod that is still there. */
    void removeLeftovers(Identity session);
}
