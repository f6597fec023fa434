package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import dev.slurmvis.api.schema.Patterns;
import dev.slurmvis.api.schema.Spelling;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

/** Something that must have ended before a session starts. */
@ApiType
@ValidationRule(value = "has(self.job) != has(self.session)", message = "give either job or session")
public record Dependency(
        @JsonPropertyDescription("The id of a Slurm job, of a whole array, or of one task of an array (4711_3).")
        @Spelling(
                syntax = "^[1-9][0-9]{0,9}(?:_(?:[0-9]{1,7}|[*]))?$",
                advice = "write a job's id, such as 4711 or 4711_3")
        @Nullable
        String job,

        @JsonPropertyDescription("The name of a session in this namespace.")
        @Size(max = 63)
        @Pattern(Patterns.OBJECT_NAME)
        @Nullable
        String session,

        @JsonPropertyDescription("Succeeded, if unset: it must exit with code 0. Ended: any end will do.")
        @Spelling(syntax = "(?i)^(?:succeeded|ended)$", advice = "when is Succeeded or Ended")
        @Nullable
        String when) {

    public boolean mustSucceed() {
        return !"ended".equalsIgnoreCase(when);
    }
}
