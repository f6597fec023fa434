package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import dev.slurmvis.api.schema.Each;
import dev.slurmvis.api.schema.Patterns;
import dev.slurmvis.api.schema.Spelling;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The program of a session. */
@ApiType
@ValidationRule(value = "!has(self.command) || !has(self.script)", message = "give either command or script, not both")
public record AppSpec(
        @JsonPropertyDescription(IMAGE) @Size(max = 512) @Pattern("^[!-~]*$") @Nullable
        String image,

        @JsonPropertyDescription(PULL_SECRETS)
        @Size(max = 8)
        @Each(maxLength = 253, pattern = Patterns.OBJECT_NAME)
        @Nullable
        List<String> imagePullSecrets,

        @JsonPropertyDescription(COMMAND) @Size(max = 64) @Each(maxLength = 8192, pattern = Patterns.ARGUMENT) @Nullable
        List<String> command,

        @JsonPropertyDescription(ARGS) @Size(max = 256) @Each(maxLength = 8192, pattern = Patterns.ARGUMENT) @Nullable
        List<String> args,

        @JsonPropertyDescription(SCRIPT) @Size(max = 65_536) @Pattern(Patterns.ARGUMENT) @Nullable
        String script,

        @JsonPropertyDescription(ENV) @Size(max = 128) @Each(maxLength = 8192, pattern = Patterns.ARGUMENT) @Nullable
        Map<String, String> env,

        @JsonPropertyDescription(WORKING_DIR) @Size(max = 1024) @Pattern(Patterns.LINE) @Nullable
        String workingDir,

        @JsonPropertyDescription(
                "Once, if unset: on the first node. PerTask: as every task, under srun; not with an image.")
        @Spelling(syntax = "(?i)^(?:once|pertask)$", advice = "launch is Once or PerTask")
        @Nullable
        String launch) {

    static final String IMAGE = "The container image to run in; needs command or script."
            + " Without an image the program runs on the node itself, in the user's login environment.";
    static final String PULL_SECRETS = "Names of registry Secrets in the session's namespace, for pulling the image.";
    static final String COMMAND = "The program and its first arguments. No shell reads them.";
    static final String ARGS = "Further arguments for the command or the script.";
    static final String SCRIPT = "A shell text to run instead of a command.";
    static final String ENV = "Environment variables. Values are taken as they are, with no expansion.";
    static final String WORKING_DIR = "The folder to start in: absolute, or relative to the user's home.";
}
