package dev.slurmvis.agent.gpu;

import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.api.Backend;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A job's GPUs on this node, in bus order, and the names by which the container runtime knows them. */
public record Allocation(List<Gpu> gpus, List<String> deviceIds) {
    public static final Allocation NONE = new Allocation(List.of(), List.of());

    /** Decides from the minors that the job may open. Slurm's and NVML's indices play no part. */
    public static Allocation of(List<Integer> openMinors, Grant grant, Inventory inventory, Backend backend)
            throws SessionFailure {
        if (openMinors.size() > grant.count()) {
            throw new SessionFailure(
                    NodeReason.DevicesNotConfined,
                    "Slurm gave the job %d of this node's GPUs, yet it can open %d, so its own cannot be told from other people's. Ask an administrator to set ConstrainDevices=yes in cgroup.conf and to list every GPU in gres.conf."
                            .formatted(grant.count(), openMinors.size()));
        }
        List<Gpu> gpus = new ArrayList<>();
        for (int minor : openMinors) {
            gpus.add(usable(inventory.withMinor(minor), grant, backend));
        }
        // Several slices may be of one GPU.
        boolean sliced = gpus.stream().anyMatch(Gpu::mig);
        if (!sliced && gpus.size() < grant.count()) {
            throw new SessionFailure(
                    NodeReason.GpuMissing,
                    "Slurm gave the job %d of this node's GPUs, yet it can open only %d. Ask an administrator to compare gres.conf with /dev/nvidia*."
                            .formatted(grant.count(), gpus.size()));
        }
        gpus.sort(Comparator.comparing(Gpu::pciBusId));
        return new Allocation(
                gpus, sliced ? grant.migSlices() : gpus.stream().map(Gpu::uuid).toList());
    }

    /** Empty if unknown: a MIG slice's name does not say which of several GPUs it is on. */
    public List<Integer> coresNear(String deviceId) {
        return gpus.stream()
                .filter(gpu -> gpus.size() == 1 || gpu.uuid().equals(deviceId))
                .flatMap(gpu -> gpu.nearCores().stream())
                .toList();
    }

    /** Returns the GPU if it can serve the backend. */
    public static Gpu usable(Gpu gpu, Grant grant, Backend backend) throws SessionFailure {
        String name = "The GPU " + gpu.uuid();
        if (gpu.computeOnly()) {
            throw new SessionFailure(
                    NodeReason.GpuComputeOnly,
                    name
                            + " is in compute-only operation mode. Ask an administrator to run `nvidia-smi --gom=0` and reboot the node.");
        }
        if (gpu.mig() && (!grant.sliceHasGraphics() || grant.migSlices().isEmpty())) {
            throw new SessionFailure(
                    NodeReason.MigWithoutGraphics,
                    name
                            + " is split by MIG, and a slice cannot render. Set slurm.gpuType to a whole GPU, or to a slice whose name ends in +gfx.");
        }
        if (backend == Backend.Xorg && !gpu.mig() && gpu.graphicsProcesses() > 0) {
            throw new SessionFailure(
                    NodeReason.GpuBusy,
                    name
                            + " is already used for graphics by a process outside this job, such as a display manager. Set display.backend to EGL, which can share it, or ask an administrator to stop that process.");
        }
        return gpu;
    }
}
