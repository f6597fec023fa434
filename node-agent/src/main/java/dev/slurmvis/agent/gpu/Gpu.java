package dev.slurmvis.agent.gpu;

import dev.slurmvis.api.NodeStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One GPU as NVML describes it. */
public record Gpu(
        String uuid,
        String pciBusId,
        int minor,
        String model,
        boolean computeOnly,
        boolean mig,
        int graphicsProcesses,
        @Nullable Integer numaNode,
        List<Integer> nearCores) {

    public PciAddress address() {
        return PciAddress.parse(pciBusId);
    }

    public NodeStatus.Gpu toStatus() {
        return new NodeStatus.Gpu(uuid, pciBusId, minor, model, numaNode);
    }
}
