package dev.slurmvis.operator.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.JobStatus;
import dev.slurmvis.api.Texts;
import dev.slurmvis.operator.slurm.Job;
import dev.slurmvis.operator.slurm.JobState;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A {@link JobStatus} while a decision works on it. */
final class JobDraft {
    @Nullable
    Long id;

    @Nullable
    String user;

    @Nullable
    Long uid;

    @Nullable
    JobState state;

    int restarts;

    @Nullable
    String nodes;

    @Nullable
    Instant submittedAt;

    @Nullable
    Instant startsAt;

    @Nullable
    Instant readyAt;

    @Nullable
    Instant endsAt;

    @Nullable
    Instant endingSince;

    @Nullable
    String cancelReason;

    @Nullable
    Integer exitCode;

    @Nullable
    String output;

    @Nullable
    String login;

    JobDraft() {}

    JobDraft(JobStatus job) {
        id = job.id();
        user = job.user();
        uid = job.uid();
        state = job.state() == null ? null : JobState.parse(job.state());
        restarts = job.restarts();
        nodes = job.nodes();
        submittedAt = job.submittedAt();
        startsAt = job.startsAt();
        readyAt = job.readyAt();
        endsAt = job.endsAt();
        endingSince = job.endingSince();
        cancelReason = job.cancelReason();
        exitCode = job.exitCode();
        output = job.output();
        login = job.login();
    }

    JobState state() {
        return requireNonNullElse(state, JobState.PENDING);
    }

    boolean cancelledFor(Cancellation why) {
        return why.name().equals(cancelReason);
    }

    /** Takes Slurm's word. */
    void absorb(Job job, Instant now) {
        advanceTo(job.restarts());
        boolean wasWaiting = state().pending();
        state = job.state();
        if (job.uid() != null && job.uid() != 0) {
            uid = job.uid();
        }
        nodes = job.state().pending() || job.nodes().isEmpty() ? null : Texts.head(job.nodes(), 1024);
        if (!(wasWaiting && job.state().pending() && isAbout(job.start(), now))) {
            startsAt = job.start();
        }
        // While a job waits or is suspended its clock stands still, and Slurm's end time means nothing.
        endsAt = job.state().pending() || job.state().is("SUSPENDED") ? null : job.end();
        exitCode = job.state().ended() ? job.exitCode() : null;
    }

    /** Forgets the previous run, if the job has been requeued since. */
    void advanceTo(int restartCount) {
        if (restartCount > restarts) {
            restarts = restartCount;
            state = JobState.PENDING;
            nodes = null;
            startsAt = null;
            readyAt = null;
            endsAt = null;
            endingSince = null;
            if (cancelledFor(Cancellation.Overdue)) {
                cancelReason = null;
            }
        }
    }

    /** Estimates drift with each pass of the scheduler. Following every drift would rewrite every waiting session. */
    private boolean isAbout(@Nullable Instant estimate, Instant now) {
        if (estimate == null || startsAt == null) {
            return false;
        }
        long slack = Math.max(60, Duration.between(now, estimate).toSeconds() / 10);
        return Duration.between(startsAt, estimate).abs().toSeconds() < slack;
    }

    JobStatus build() {
        return new JobStatus(
                id,
                user,
                uid,
                state == null ? null : state.toString(),
                restarts,
                nodes,
                submittedAt,
                startsAt,
                readyAt,
                endsAt,
                endingSince,
                cancelReason,
                exitCode,
                output,
                login);
    }
}
