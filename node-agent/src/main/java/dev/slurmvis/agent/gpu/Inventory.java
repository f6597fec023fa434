package dev.slurmvis.agent.gpu;

import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import java.util.List;

/** The node's GPUs. One that does not answer is left out, with its failure, so that it spoils only its own sessions. */
public record Inventory(String driverVersion, List<Gpu> gpus, List<SessionFailure> unreadable) {

    public Gpu withMinor(int minor) throws SessionFailure {
        for (Gpu gpu : gpus) {
            if (gpu.minor() == minor) {
                return gpu;
            }
        }
        throw unreadable.isEmpty()
                ? new SessionFailure(
                        NodeReason.GpuMissing,
                        "Slurm gave the job /dev/nvidia" + minor
                                + ", which the NVIDIA driver does not know. Ask an administrator to check this node's gres.conf.")
                : unreadable.get(0);
    }
}
