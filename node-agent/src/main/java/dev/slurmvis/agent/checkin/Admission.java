package dev.slurmvis.agent.checkin;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.JobStatus;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.VisSession;
import org.jspecify.annotations.Nullable;

/** Whether a job that has checked in is the one that its session names. */
public sealed interface Admission {
    /** It is. */
    record Serve(Plan plan) implements Admission {}

    /** The operator has yet to record the job. */
    record Wait() implements Admission {}

    /** It is not. The words say nothing of a session that may be someone else's. */
    record Refuse(String why) implements Admission {}

    static Admission of(CheckIn checkIn, long jobId, long uid, @Nullable VisSession session) {
        Admission stranger = new Refuse(
                "job %d is not the job of the session %s/%s".formatted(jobId, checkIn.namespace(), checkIn.name()));
        if (uid == 0
                || session == null
                || !checkIn.sessionUid().equals(session.getMetadata().getUid())) {
            return stranger;
        }
        SessionStatus status = requireNonNullElse(session.getStatus(), SessionStatus.EMPTY);
        JobStatus job = status.job();
        // The attempt is recorded before the submit, so a job cannot be ahead of it.
        if (status.attempt() != checkIn.attempt() || job == null || status.plan() == null) {
            return stranger;
        }
        if ((job.id() != null && job.id() != jobId) || (job.uid() != null && job.uid() != uid)) {
            return stranger;
        }
        // A slurmctld that crashes can bring a cancelled job back, and start it.
        if (status.phase() != null && status.phase().finished()) {
            return new Refuse("the session has finished");
        }
        if (job.id() == null || job.uid() == null) {
            return new Wait();
        }
        return session.isMarkedForDeletion() ? new Refuse("the session is being deleted") : new Serve(status.plan());
    }
}
