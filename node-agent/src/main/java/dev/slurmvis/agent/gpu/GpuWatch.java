package dev.slurmvis.agent.gpu;

import dev.slurmvis.agent.failure.SessionFailure;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What NVML last said of the GPUs. One thread asks for all sessions, so that a driver that hangs holds up none. */
public final class GpuWatch {
    private final Nvml nvml;
    private volatile @Nullable Inventory last;

    public GpuWatch(Nvml nvml) {
        this.nvml = nvml;
    }

    public void look() {
        try {
            last = nvml.inventory();
        } catch (SessionFailure failure) {
            last = new Inventory("", List.of(), List.of(failure));
        }
    }

    /** A GPU that has just been given to a session answered then, whatever it did before. */
    public void forget() {
        last = null;
    }

    public Optional<SessionFailure> troubleWith(Allocation allocation) {
        Inventory inventory = last;
        try {
            for (Gpu gpu : allocation.gpus()) {
                if (inventory != null) {
                    inventory.withMinor(gpu.minor());
                }
            }
            return Optional.empty();
        } catch (SessionFailure failure) {
            return Optional.of(failure);
        }
    }
}
