package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import dev.slurmvis.api.schema.Patterns;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the agent of one node reports about one run of a session. */
@ApiType
public record NodeStatus(
        @JsonPropertyDescription("The node's name in Kubernetes.") @Size(max = 253)
        String name,

        @JsonPropertyDescription("The node's host name.") @Size(max = 253) @Pattern(Patterns.HOST) @Nullable
        String host,

        @JsonPropertyDescription("The node's IP address.") @Size(max = 64) @Nullable
        String address,

        @JsonPropertyDescription("The attempt that this entry belongs to.") @Min(0)
        int attempt,

        @JsonPropertyDescription("The job's restart count in the run that this entry belongs to.") @Min(0)
        int restarts,

        @JsonPropertyDescription("How far the node's part of the session has come.")
        State state,

        @JsonPropertyDescription("Why, in one word.") @Size(max = 64) @Pattern(Patterns.REASON) @Nullable
        String reason,

        @JsonPropertyDescription("Why, in full.") @Size(max = MAX_TEXT) @Nullable
        String message,

        @JsonPropertyDescription("Whether this is the job's first node, which has the desktop.")
        boolean first,

        @JsonPropertyDescription("The session's pod on this node.") @Size(max = 253) @Nullable
        String pod,

        @JsonPropertyDescription("The X display, such as :1.") @Size(max = 32) @Nullable
        String display,

        @JsonPropertyDescription("The OpenGL renderer that was seen on the display.") @Size(max = 256) @Nullable
        String renderer,

        @JsonPropertyDescription("The OpenGL version that was seen on the display.") @Size(max = 256) @Nullable
        String openGlVersion,

        @JsonPropertyDescription("The resolution in force.") @Size(max = 32) @Nullable
        String resolution,

        @JsonPropertyDescription("The GPUs that Slurm gave the job on this node.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        @Size(max = MAX_GPUS)
        List<Gpu> gpus,

        @JsonPropertyDescription("The node's port that serves VNC.") @Min(1) @Max(65_535) @Nullable
        Integer vncPort,

        @JsonPropertyDescription("The node's port for ParaView clients, in a forward connection.")
        @Min(1)
        @Max(65_535)
        @Nullable
        Integer paraviewPort,

        @JsonPropertyDescription("The release of the ParaView server.") @Size(max = 16) @Nullable
        String paraviewVersion,

        @JsonPropertyDescription("When the job checked in with the agent.") @Nullable
        Instant checkedInAt,

        @JsonPropertyDescription("When the node's part became ready.") @Nullable
        Instant readyAt,

        @JsonPropertyDescription("The program's exit code.") @Nullable
        Integer exitCode,

        @JsonPropertyDescription("The last lines of output.") @Size(max = MAX_TEXT) @Nullable
        String outputTail) {

    /** A ParaView server takes the first free port of its node from this one up. */
    public static final int FIRST_PARAVIEW_PORT = 11_111;

    public static final int MAX_GPUS = 64;
    public static final int MAX_TEXT = 2048;

    /** The reason of an {@code Ended} entry when nobody has been watching for too long. */
    public static final String IDLE_TIMEOUT = "IdleTimeout";

    /** The reason of an {@code Ended} entry when the program has exited. */
    public static final String EXITED = "Exited";

    public NodeStatus {
        message = message == null ? null : Texts.head(message, MAX_TEXT);
        outputTail = outputTail == null ? null : Texts.tail(outputTail, MAX_TEXT);
        gpus = gpus == null ? List.of() : List.copyOf(gpus);
    }

    /** How far a node's part has come. */
    public enum State {
        Starting,
        Ready,
        Failed,
        Ended
    }

    /** One GPU. Only its UUID means the same to every tool. */
    @ApiType
    public record Gpu(
            @JsonPropertyDescription("The GPU's UUID.") @Size(max = 96)
            String uuid,

            @JsonPropertyDescription("Its PCI address, as NVML spells it.") @Size(max = 32)
            String pciBusId,

            @JsonPropertyDescription("The N of /dev/nvidiaN.") @Min(0)
            int minor,

            @JsonPropertyDescription("The product name.") @Size(max = 96)
            String model,

            @JsonPropertyDescription("The NUMA node that it is attached to.") @Min(0) @Nullable
            Integer numaNode) {}
}
