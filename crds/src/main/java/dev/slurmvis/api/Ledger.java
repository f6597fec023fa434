package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import dev.slurmvis.api.schema.Each;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the operator must still know after a restart. Of no interest to users. */
@ApiType
public record Ledger(
        @JsonPropertyDescription("The highest spec.run that has been acted on.") @Nullable
        Integer run,

        @JsonPropertyDescription(
                "A digest of the spec that the plan was made from, less the fields that apply at once.")
        @Size(max = 64)
        @Nullable
        String specDigest,

        @JsonPropertyDescription(
                "What those fields fall back to when the spec leaves them unset, as it was at the submit.")
        @Nullable
        Adjustable inherited,

        @JsonPropertyDescription("Until when a submit that got no answer may still turn up as a surplus job.") @Nullable
        Instant surplusPossibleUntil,

        @JsonPropertyDescription("True from the submit until the job's Secrets and pods have been removed.") @Nullable
        Boolean needsCleanUp,

        @JsonPropertyDescription("The run and the rotation that the tokens in the access Secret were made for.")
        @Size(max = 64)
        @Nullable
        String tokensFor,

        @JsonPropertyDescription("For each kind of mail, the run that it was last sent for.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        @Size(max = 8)
        @Each(maxLength = 64)
        Map<String, String> mailed) {

    public Ledger {
        mailed = mailed == null ? Map.of() : Map.copyOf(mailed);
    }

    /** The values that can change under a running session. */
    @ApiType
    public record Adjustable(
            @JsonPropertyDescription("WIDTHxHEIGHT.") @Size(max = 11) @Pattern(Resolution.SYNTAX)
            String resolution,

            @JsonPropertyDescription("The idle timeout, in seconds.") @Min(1) @Nullable
            Integer idleTimeoutSeconds,

            @JsonPropertyDescription("The time limit, in minutes.") @Min(1)
            int timeLimitMinutes,

            @JsonPropertyDescription("The port of a reverse connection.") @Nullable
            Integer reversePort) {}
}
