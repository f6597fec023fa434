package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import dev.slurmvis.api.schema.Patterns;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The Slurm job of the present attempt. It is recorded, without an id, before the job is submitted. */
@ApiType
public record JobStatus(
        @JsonPropertyDescription("Slurm's id for the job. Unset until Slurm has accepted it.") @Min(1) @Nullable
        Long id,

        @JsonPropertyDescription("The user that the job was submitted as.")
        @Size(max = 128)
        @Pattern(Patterns.USER)
        @Nullable
        String user,

        @JsonPropertyDescription("That user's numeric id, according to Slurm.") @Min(0) @Nullable
        Long uid,

        @JsonPropertyDescription("Slurm's state, such as PENDING, with any flags after a plus sign.")
        @Size(max = 256)
        @Nullable
        String state,

        @JsonPropertyDescription("How often Slurm has requeued the job.") @Min(0)
        int restarts,

        @JsonPropertyDescription("The job's nodes, as Slurm abbreviates them.") @Size(max = 1024) @Nullable
        String nodes,

        @JsonPropertyDescription("When the operator set out to submit the job.") @Nullable
        Instant submittedAt,

        @JsonPropertyDescription("When the job started or, while it waits, Slurm's estimate.") @Nullable
        Instant startsAt,

        @JsonPropertyDescription("When the session first became ready in this job.") @Nullable
        Instant readyAt,

        @JsonPropertyDescription(
                "When the time limit falls, or when the job ended. Unset while it waits or is suspended.")
        @Nullable
        Instant endsAt,

        @JsonPropertyDescription("When the operator learned that the job is on its way out.") @Nullable
        Instant endingSince,

        @JsonPropertyDescription("Why the operator cancels the job, if it does.") @Size(max = 64) @Nullable
        String cancelReason,

        @JsonPropertyDescription("The exit code; 128 plus the number of the signal, if one ended the job.") @Nullable
        Integer exitCode,

        @JsonPropertyDescription("The file on the cluster that holds the session's output.") @Size(max = 1024) @Nullable
        String output,

        @JsonPropertyDescription("The ssh command that logs in where that file can be read.")
        @Size(max = 2048)
        @Nullable
        String login) {}
