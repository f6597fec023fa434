package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import dev.slurmvis.api.schema.Each;
import dev.slurmvis.api.schema.Patterns;
import dev.slurmvis.api.schema.Spelling;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ParaView as the session's program. */
@ApiType
@ValidationRule(value = "!has(self.server) || !has(self.batch)", message = "give either server or batch, not both")
public record ParaViewSpec(
        @JsonPropertyDescription("Runs pvserver as every task, for a ParaView client elsewhere.") @Nullable
        Server server,

        @JsonPropertyDescription("Runs a script with pvbatch as every task.") @Nullable
        Batch batch,

        @JsonPropertyDescription("The program, if it is not pvserver or pvbatch on the PATH.")
        @Size(max = 1024)
        @Pattern(Patterns.LINE)
        @Nullable
        String executable,

        @JsonPropertyDescription("Further arguments for pvserver, or the arguments of the batch script.")
        @Size(max = 256)
        @Each(maxLength = 8192, pattern = Patterns.ARGUMENT)
        @Nullable
        List<String> args) {

    /** A server. */
    @ApiType
    public record Server(
            @JsonPropertyDescription(
                    "Forward, if unset: the client dials through `ssh -L`. Reverse: it listens behind `ssh -R`.")
            @Spelling(syntax = "(?i)^(?:forward|reverse)$", advice = "the connection is Forward or Reverse")
            @Nullable
            String connection,

            @JsonPropertyDescription("Where the tunnel of a reverse connection ends.") @Nullable
            Reverse reverse) {}

    /** The cluster's end of {@code ssh -R}. */
    @ApiType
    public record Reverse(
            @JsonPropertyDescription("One login node, by its own name and not by one that several share.")
            @Size(max = 253)
            @Pattern(Patterns.HOST)
            @Nullable
            String host,

            @JsonPropertyDescription("The port there. One from 20000 to 29999 if unset. An edit applies at once.")
            @Min(1024)
            @Max(65_535)
            @Nullable
            Integer port) {}

    /** A batch. */
    @ApiType
    public record Batch(
            @JsonPropertyDescription("The Python file: absolute, or relative to the working directory.")
            @Size(min = 1, max = 1024)
            @Pattern(Patterns.LINE)
            String script) {}
}
