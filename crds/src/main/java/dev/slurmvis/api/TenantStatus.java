package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import dev.slurmvis.api.schema.KeyedBy;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether a tenant can be used. */
@ApiType
public record TenantStatus(
        @JsonPropertyDescription(SessionStatus.OBSERVED_GENERATION) @Nullable
        Long observedGeneration,

        @JsonPropertyDescription("Ready, and Reconciling or Stalled while it is false.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        @Size(max = 16)
        @KeyedBy("type")
        List<Condition> conditions) {

    public TenantStatus {
        conditions = conditions == null ? List.of() : List.copyOf(conditions);
    }
}
