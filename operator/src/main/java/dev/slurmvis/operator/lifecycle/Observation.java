package dev.slurmvis.operator.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.ProfileSpec;
import dev.slurmvis.api.SessionSpec;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.TenantSpec;
import dev.slurmvis.operator.slurm.JobMark;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is known of one session at one moment.
 *
 * @param profile the profile that the spec names, if it names one that exists
 * @param peers the sessions that this one waits for, by name; see {@link Predecessors#gather}
 * @param seatFree whether the tenant's {@code maxSessions} leaves room for this session
 * @param slurmOutage why Slurm has not been answering for a while, if it has not
 */
public record Observation(
        Instant now,
        Identity session,
        long generation,
        boolean deleting,
        Map<String, String> annotations,
        SessionSpec spec,
        SessionStatus status,
        @Nullable TenantSpec tenant,
        @Nullable ProfileSpec profile,
        Map<String, Predecessors.Peer> peers,
        boolean seatFree,
        @Nullable String slurmOutage,
        Results results) {

    /** Which session. */
    public record Identity(String namespace, String name, String uid) {
        public JobMark mark(int attempt) {
            return new JobMark(namespace, name, uid, attempt);
        }
    }

    boolean stopped() {
        return Boolean.TRUE.equals(spec.stopped());
    }

    int run() {
        return requireNonNullElse(spec.run(), 1);
    }
}
