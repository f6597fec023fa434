package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import java.time.Instant;

/** The size that a viewer's window last asked for. The gateway writes it, and the first node's agent obeys. */
@ApiType
public record ViewerStatus(
        @JsonPropertyDescription("WIDTHxHEIGHT.") @Size(max = 11) @Pattern(Resolution.SYNTAX)
        String resolution,

        @JsonPropertyDescription("When it was asked for. Asking again for the same size counts as a change.")
        Instant askedAt,

        @JsonPropertyDescription("The attempt that it was asked of.") @Min(0)
        int attempt,

        @JsonPropertyDescription("The job's restart count in the run that it was asked of.") @Min(0)
        int restarts) {}
