package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import io.fabric8.generator.annotation.Size;
import java.time.Instant;

/** A condition by Kubernetes' conventions. */
@ApiType
public record Condition(
        @JsonPropertyDescription("What the condition is about.") @Size(max = 64)
        String type,

        @JsonPropertyDescription("True or False.") @Size(max = 7)
        String status,

        @JsonPropertyDescription("Why, in one word.") @Size(max = 64)
        String reason,

        @JsonPropertyDescription("Why, in full.") @Size(max = SessionStatus.MAX_MESSAGE)
        String message,

        @JsonPropertyDescription(SessionStatus.OBSERVED_GENERATION)
        long observedGeneration,

        @JsonPropertyDescription("When the status last changed.")
        Instant lastTransitionTime) {

    public static final String READY = "Ready";
    public static final String RECONCILING = "Reconciling";
    public static final String STALLED = "Stalled";
    public static final String FINISHED = "Finished";
    public static final String UP_TO_DATE = "UpToDate";

    public Condition {
        message = Texts.head(message, SessionStatus.MAX_MESSAGE);
    }

    public boolean holds() {
        return status.equals("True");
    }
}
