package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import dev.slurmvis.api.schema.Patterns;
import dev.slurmvis.api.schema.Spelling;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The allocation, in sbatch's terms. */
@ApiType
public record SlurmSpec(
        @JsonPropertyDescription("The partition, or several separated by commas. Slurm's default if unset.")
        @Size(max = 256)
        @Pattern(Patterns.LINE)
        @Nullable
        String partition,

        @JsonPropertyDescription("The account to charge. The user's default if unset.")
        @Size(max = 128)
        @Pattern(Patterns.LINE)
        @Nullable
        String account,

        @JsonPropertyDescription("The quality of service. The account's default if unset.")
        @Size(max = 128)
        @Pattern(Patterns.LINE)
        @Nullable
        String qos,

        @JsonPropertyDescription("The reservation to run in.") @Size(max = 128) @Pattern(Patterns.LINE) @Nullable
        String reservation,

        @JsonPropertyDescription("Features that the nodes must have, as for sbatch --constraint.")
        @Size(max = 512)
        @Pattern(Patterns.LINE)
        @Nullable
        String constraint,

        @JsonPropertyDescription("Nodes to run on, as for sbatch --nodelist, such as gpu[1-2].")
        @Size(max = 1024)
        @Pattern(Patterns.LINE)
        @Nullable
        String nodeList,

        @JsonPropertyDescription("Nodes to stay off, as for sbatch --exclude.")
        @Size(max = 1024)
        @Pattern(Patterns.LINE)
        @Nullable
        String exclude,

        @JsonPropertyDescription("Shares the nodes with no other job.") @Nullable
        Boolean exclusive,

        @JsonPropertyDescription("How long the session may run: 90m, 2h30m, or as sbatch spells it (2:00:00, 1-12;"
                + " 30:00 is thirty minutes). Rounded up to minutes. A shorter limit applies at once.")
        @Spelling(syntax = Durations.SYNTAX, advice = Durations.ADVICE)
        @Nullable
        String timeLimit,

        @JsonPropertyDescription("How many nodes. The desktop is on the first.")
        @Min(1)
        @Max(SessionStatus.MAX_NODES)
        @Nullable
        Integer nodes,

        @JsonPropertyDescription("CPUs for each task.") @Min(1) @Max(4096) @Nullable
        Integer cpusPerTask,

        @JsonPropertyDescription(
                "Memory on each node. Units are powers of 1024, as in sbatch: 16G, 16gb and 16Gi are the same.")
        @Spelling(syntax = MemorySizes.SYNTAX, advice = MemorySizes.ADVICE)
        @Nullable
        String memory,

        @JsonPropertyDescription("GPUs on each node. 0 asks for software rendering.")
        @Min(0)
        @Max(NodeStatus.MAX_GPUS)
        @Nullable
        Integer gpusPerNode,

        @JsonPropertyDescription("The type of GPU as Slurm names it, such as a40. Any type if unset.")
        @Size(max = 128)
        @Pattern("^[-A-Za-z0-9_.+]*$")
        @Nullable
        String gpuType,

        @JsonPropertyDescription(
                "Starts again, with a new desktop, after preemption or a node failure. If unset, true only for a ParaView batch.")
        @Nullable
        Boolean requeue,

        @JsonPropertyDescription("Tasks on each node: ParaView's ranks, or the copies of a PerTask app. 1 if unset.")
        @Min(1)
        @Max(1024)
        @Nullable
        Integer tasksPerNode,

        @JsonPropertyDescription("At most this many of a node's tasks on one socket.") @Min(1) @Max(1024) @Nullable
        Integer tasksPerSocket,

        @JsonPropertyDescription("Network cards on each node, of the generic resource `nic`. 0 if unset.")
        @Min(0)
        @Max(64)
        @Nullable
        Integer nicsPerNode,

        @JsonPropertyDescription(
                "Closest gives each task the GPU and the network card nearest to its cores. None if unset.")
        @Spelling(syntax = "(?i)^(?:closest|none)$", advice = "bind is Closest or None")
        @Nullable
        String bind,

        @JsonPropertyDescription(
                "Jobs and sessions that must end first. For a session only, not for profiles and defaults.")
        @Size(max = 64)
        @Nullable
        List<Dependency> after) {}
