package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import dev.slurmvis.api.schema.Each;
import dev.slurmvis.api.schema.Spelling;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user asks for. Empty, it is a desktop on one GPU. */
@ApiType
public record SessionSpec(
        @JsonPropertyDescription("The VisProfile whose values fill in what this session leaves unset.")
        @Size(max = 253)
        @Pattern("^[-A-Za-z0-9.]*$")
        @Nullable
        String profile,

        @JsonPropertyDescription(SLURM) @Nullable SlurmSpec slurm,
        @JsonPropertyDescription(DISPLAY) @Nullable DisplaySpec display,

        @JsonPropertyDescription(MODULES) @Size(max = 64) @Each(maxLength = 256, pattern = MODULE_NAME) @Nullable
        List<String> modules,

        @JsonPropertyDescription(APP) @Nullable AppSpec app,
        @JsonPropertyDescription(PARAVIEW) @Nullable ParaViewSpec paraview,

        @JsonPropertyDescription(IDLE_TIMEOUT)
        @Spelling(syntax = Durations.SYNTAX_OR_NEVER, advice = IDLE_ADVICE)
        @Nullable
        String idleTimeout,

        @JsonPropertyDescription("True ends the job and keeps the resource. Back to false, the session starts afresh.")
        @Nullable
        Boolean stopped,

        @JsonPropertyDescription(
                "Raise it to run again with the present spec, which ends a running job first. Lowering it does nothing. 1 if unset.")
        @Min(0)
        @Nullable
        Integer run)
        implements Launch {

    public static final SessionSpec EMPTY = new SessionSpec(null, null, null, null, null, null, null, null, null);
}
