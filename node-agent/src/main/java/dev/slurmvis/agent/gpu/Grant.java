package dev.slurmvis.agent.gpu;

import dev.slurmvis.api.Plan;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What Slurm says it gave the job on this node. It comes from the job's environment, so it only ever serves as a check
 * on what the cgroup allows: a job that lies gains no device.
 */
public record Grant(int count, List<String> migSlices, boolean sliceHasGraphics) {
    private static final Pattern SLICE = Pattern.compile("MIG-[-0-9a-fA-F]{36}");

    public static final Grant WHOLE_GPU = new Grant(1, List.of(), false);

    public static Grant of(Plan.Slurm request, Map<String, String> jobEnvironment) {
        // An exclusive job gets all of the node's GPUs, however few it asked for.
        String onNode = jobEnvironment.getOrDefault("SLURM_GPUS_ON_NODE", "");
        int count = onNode.matches("[1-9][0-9]{0,2}") ? Integer.parseInt(onNode) : request.gpusPerNode();
        List<String> slices = SLICE.matcher(jobEnvironment.getOrDefault("CUDA_VISIBLE_DEVICES", ""))
                .results()
                .map(match -> match.group())
                .limit(count)
                .toList();
        return new Grant(
                count, slices, request.gpuType() != null && request.gpuType().endsWith("+gfx"));
    }
}
