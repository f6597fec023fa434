package dev.slurmvis.gateway.page;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.JobStatus;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.gateway.access.Grant;
import dev.slurmvis.gateway.cluster.Snapshot;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the page shows.
 *
 * @param phase the session's; or, once the link is dead, Deleted, Restarted or Replaced
 * @param desktop whether there is a desktop to connect to
 * @param endsAt in milliseconds since 1970
 * @param viewToken for the share button; only someone in control gets it
 */
record PageState(
        String phase,
        String message,
        boolean control,
        boolean desktop,
        @Nullable Long job,
        @Nullable String node,
        List<String> gpus,
        @Nullable Long endsAt,
        @Nullable String viewToken) {

    static PageState of(Grant grant, Snapshot session) {
        SessionStatus status = session.status();
        JobStatus job = status.job();
        Instant end = job == null ? null : job.endsAt();
        Optional<NodeStatus> node = status.firstNode();
        return new PageState(
                requireNonNullElse(status.phase(), Phase.Pending).name(),
                requireNonNullElse(status.message(), ""),
                grant.control(),
                status.endpoints() != null && status.endpoints().vnc() != null,
                job == null ? null : job.id(),
                node.map(NodeStatus::name).orElse(null),
                node.stream()
                        .flatMap(first -> first.gpus().stream())
                        .map(NodeStatus.Gpu::model)
                        .toList(),
                end == null ? null : end.toEpochMilli(),
                grant.control() ? grant.credentials().viewToken() : null);
    }

    /** The last word to a link that has stopped working. It tells nothing of a later run. */
    static PageState last(Grant grant, Optional<Snapshot> found) {
        Snapshot then = grant.session();
        Snapshot now = found.filter(session -> session.uid().equals(then.uid())).orElse(null);
        if (now == null) {
            return over(grant, "Deleted", "The session has been deleted.");
        }
        SessionStatus status = now.status();
        boolean sameAttempt = status.attempt() == then.status().attempt();
        if (sameAttempt && status.finished()) {
            return over(grant, String.valueOf(status.phase()), requireNonNullElse(status.message(), ""));
        }
        if (!sameAttempt || status.job() == null) {
            return over(grant, "Restarted", "The session has been started again, and each run has its own link.");
        }
        return now.restarts() == then.restarts()
                ? over(grant, "Replaced", "The session goes on, but its links have been replaced by new ones.")
                : over(grant, "Restarted", "Slurm has requeued the job, and each run has its own link.");
    }

    private static PageState over(Grant grant, String phase, String message) {
        return new PageState(phase, message, grant.control(), false, null, null, List.of(), null, null);
    }

    @Override
    public String toString() {
        return "PageState[" + phase + "]";
    }
}
