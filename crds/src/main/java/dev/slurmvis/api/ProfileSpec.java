package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import dev.slurmvis.api.schema.Each;
import dev.slurmvis.api.schema.Spelling;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named set of launch values. */
@ApiType
@ValidationRule(value = "!has(self.slurm) || !has(self.slurm.after)", message = "slurm.after belongs in a session")
public record ProfileSpec(
        @JsonPropertyDescription("What the profile is for, shown by kubectl get visprofiles.")
        @Size(max = 256)
        @Nullable
        String description,

        @JsonPropertyDescription(SLURM) @Nullable SlurmSpec slurm,
        @JsonPropertyDescription(DISPLAY) @Nullable DisplaySpec display,

        @JsonPropertyDescription(MODULES) @Size(max = 64) @Each(maxLength = 256, pattern = MODULE_NAME) @Nullable
        List<String> modules,

        @JsonPropertyDescription(APP) @Nullable AppSpec app,
        @JsonPropertyDescription(PARAVIEW) @Nullable ParaViewSpec paraview,

        @JsonPropertyDescription(IDLE_TIMEOUT)
        @Spelling(syntax = Durations.SYNTAX_OR_NEVER, advice = IDLE_ADVICE)
        @Nullable
        String idleTimeout)
        implements Launch {}
