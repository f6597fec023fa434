package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import dev.slurmvis.api.schema.Each;
import dev.slurmvis.api.schema.Patterns;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A request with every layer merged and every value in one spelling. The agents read this, never the spec. */
@ApiType
public record Plan(
        @JsonPropertyDescription("The allocation.") Slurm slurm,
        @JsonPropertyDescription("The screen.") Display display,

        @JsonPropertyDescription("The environment modules to load.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        @Size(max = 64)
        @Each(maxLength = 256, pattern = Launch.MODULE_NAME)
        List<String> modules,

        @JsonPropertyDescription(
                "The program. With neither command nor script, the session is a desktop with a terminal.")
        App app,

        @JsonPropertyDescription("Seconds without a viewer that end the session. Never if unset.") @Min(1) @Nullable
        Integer idleTimeoutSeconds,

        @JsonPropertyDescription("The tasks on each node.") Tasks tasks,

        @JsonPropertyDescription("ParaView, if it is the program.") @Nullable
        ParaView paraview) {

    public Plan {
        modules = modules == null ? List.of() : List.copyOf(modules);
    }

    /** False for a plain desktop. */
    public boolean hasProgram() {
        return app.hasProgram() || paraview != null;
    }

    @JsonIgnore
    public boolean isBatch() {
        return paraview != null && paraview.mode() == ParaView.Mode.Batch;
    }

    @JsonIgnore
    public boolean isServer() {
        return paraview != null && paraview.mode() != ParaView.Mode.Batch;
    }

    /** The tasks on each node. */
    @ApiType
    public record Tasks(
            @JsonPropertyDescription("How many.") @Min(1) int perNode,

            @JsonPropertyDescription("At most this many on one socket.") @Min(1) @Nullable
            Integer perSocket,

            @JsonPropertyDescription("Network cards on each node.") @Min(0)
            int nicsPerNode,

            @JsonPropertyDescription("Whether each task gets its nearest GPU and network card.")
            boolean bindClosest,

            @JsonPropertyDescription("Whether the program runs as every task, and not just once.")
            boolean launchEach) {
        public static final Tasks ONE = new Tasks(1, null, 0, false, false);
    }

    /** ParaView as the program. */
    @ApiType
    public record ParaView(
            @JsonPropertyDescription("A server, with the direction of its connection, or a batch.")
            Mode mode,

            @JsonPropertyDescription("The program.") @Size(max = 1024) @Pattern(Patterns.LINE)
            String executable,

            @JsonPropertyDescription("Its further arguments, or its script's.")
            @JsonInclude(JsonInclude.Include.NON_EMPTY)
            @Size(max = 256)
            @Each(maxLength = 8192, pattern = Patterns.ARGUMENT)
            List<String> args,

            @JsonPropertyDescription("The script of a batch.") @Size(max = 1024) @Pattern(Patterns.LINE) @Nullable
            String script,

            @JsonPropertyDescription("The login node of a reverse connection.")
            @Size(max = 253)
            @Pattern(Patterns.HOST)
            @Nullable
            String reverseHost,

            @JsonPropertyDescription("The port there, if one was named.") @Min(1024) @Max(65_535) @Nullable
            Integer reversePort) {

        public ParaView {
            args = args == null ? List.of() : List.copyOf(args);
        }

        /** What ParaView does. */
        public enum Mode {
            Forward,
            Reverse,
            Batch
        }

        /** Users share a login node, so a session that names no port gets one of its own, below the ephemeral ones. */
        public int reversePortOf(String sessionUid) {
            return reversePort != null ? reversePort : 20_000 + Math.floorMod(sessionUid.hashCode(), 10_000);
        }

        public ParaView withReversePort(@Nullable Integer port) {
            return new ParaView(mode, executable, args, script, reverseHost, mode == Mode.Reverse ? port : null);
        }
    }

    /** The allocation. An unset name leaves the choice to Slurm. */
    @ApiType
    public record Slurm(
            @JsonPropertyDescription("The partition.") @Size(max = 256) @Nullable
            String partition,

            @JsonPropertyDescription("The account.") @Size(max = 128) @Nullable
            String account,

            @JsonPropertyDescription("The quality of service.") @Size(max = 128) @Nullable
            String qos,

            @JsonPropertyDescription("The reservation.") @Size(max = 128) @Nullable
            String reservation,

            @JsonPropertyDescription("The nodes' features.") @Size(max = 512) @Nullable
            String constraint,

            @JsonPropertyDescription("Nodes to run on.") @Size(max = 1024) @Nullable
            String nodeList,

            @JsonPropertyDescription("Nodes to stay off.") @Size(max = 1024) @Nullable
            String exclude,

            @JsonPropertyDescription("Whether the nodes are shared with no other job.")
            boolean exclusive,

            @JsonPropertyDescription("The time limit, in minutes.") @Min(1)
            int timeLimitMinutes,

            @JsonPropertyDescription("How many nodes.") @Min(1) @Max(SessionStatus.MAX_NODES)
            int nodes,

            @JsonPropertyDescription("CPUs for each task.") @Min(1)
            int cpusPerTask,

            @JsonPropertyDescription("Memory on each node, in MiB.") @Min(1)
            int memoryMiB,

            @JsonPropertyDescription("GPUs on each node.") @Min(0) @Max(NodeStatus.MAX_GPUS)
            int gpusPerNode,

            @JsonPropertyDescription("The type of GPU.") @Size(max = 128) @Nullable
            String gpuType,

            @JsonPropertyDescription("Whether the job starts again after preemption or a node failure.")
            boolean requeue) {}

    /** The screen. {@link Resolution#parse} reads its resolution. */
    @ApiType
    public record Display(
            @JsonPropertyDescription("How the session reaches the GPU.")
            Backend backend,

            @JsonPropertyDescription("WIDTHxHEIGHT.") @Size(max = 11) @Pattern(Resolution.SYNTAX)
            String resolution,

            @JsonPropertyDescription("Whether the first node serves VNC.")
            boolean vnc) {}

    /** The program. At most one of command and script is given, and an image always has one. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    @JsonInclude(value = JsonInclude.Include.NON_EMPTY, content = JsonInclude.Include.ALWAYS)
    public record App(
            @JsonPropertyDescription(AppSpec.IMAGE) @Size(max = 512) @Nullable
            String image,

            @JsonPropertyDescription(AppSpec.PULL_SECRETS) @Size(max = 8) @Each(maxLength = 253)
            List<String> imagePullSecrets,

            @JsonPropertyDescription(AppSpec.COMMAND)
            @Size(max = 64)
            @Each(maxLength = 8192, pattern = Patterns.ARGUMENT)
            List<String> command,

            @JsonPropertyDescription(AppSpec.ARGS) @Size(max = 256) @Each(maxLength = 8192, pattern = Patterns.ARGUMENT)
            List<String> args,

            @JsonPropertyDescription(AppSpec.SCRIPT) @Size(max = 65_536) @Pattern(Patterns.ARGUMENT) @Nullable
            String script,

            @JsonPropertyDescription(AppSpec.ENV)
            @Size(max = MAX_ENV)
            @Each(maxLength = 8192, pattern = Patterns.ARGUMENT)
            Map<String, String> env,

            @JsonPropertyDescription(AppSpec.WORKING_DIR) @Size(max = 1024) @Pattern(Patterns.LINE) @Nullable
            String workingDir) {

        public static final int MAX_ENV = 512;

        public App {
            imagePullSecrets = imagePullSecrets == null ? List.of() : List.copyOf(imagePullSecrets);
            command = command == null ? List.of() : List.copyOf(command);
            args = args == null ? List.of() : List.copyOf(args);
            env = env == null ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(env));
        }

        public boolean hasProgram() {
            return script != null || !command.isEmpty();
        }
    }
}
