package dev.slurmvis.agent.gpu;

import dev.slurmvis.api.NodeStatus;

/** One GPU as NVML describes it. */
public record Gpu(
        String uuid,
        String pciBusId,
        int minor,
        String model,
        boolean computeOnly,
        boolean mig,
        int graphicsProcesses) {

    public PciAddress address() {
        return PciAddress.parse(pciBusId);
    }

    public NodeStatus.Gpu toStatus() {
        return new NodeStatus.Gpu(uuid, pciBusId, minor, model);
    }
}
