package dev.slurmvis.agent.gpu;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.PointerByReference;
import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks the NVIDIA driver about the node's GPUs. It lets go after each look, so that a GPU can be reset. */
public final class Nvml {
    private static final int SET_WORDS = 16;

    private @Nullable NvmlLibrary library;

    public synchronized Inventory inventory() throws SessionFailure {
        NvmlLibrary nvml = load();
        check(nvml, nvml.nvmlInit_v2());
        try {
            byte[] version = new byte[NvmlLibrary.TEXT_SIZE];
            check(nvml, nvml.nvmlSystemGetDriverVersion(version, version.length));
            IntByReference count = new IntByReference();
            check(nvml, nvml.nvmlDeviceGetCount_v2(count));
            List<Gpu> gpus = new ArrayList<>();
            List<SessionFailure> unreadable = new ArrayList<>();
            for (int index = 0; index < count.getValue(); index++) {
                try {
                    gpus.add(describe(nvml, index));
                } catch (SessionFailure failure) {
                    unreadable.add(failure);
                }
            }
            return new Inventory(Native.toString(version), gpus, unreadable);
        } catch (UnsatisfiedLinkError e) {
            throw new SessionFailure(
                    NodeReason.NvmlFailed,
                    "This node's NVIDIA driver is too old (" + e.getMessage()
                            + "). Ask an administrator for release 510 or newer.");
        } finally {
            nvml.nvmlShutdown();
        }
    }

    private NvmlLibrary load() throws SessionFailure {
        if (library == null) {
            try {
                library = Native.load("libnvidia-ml.so.1", NvmlLibrary.class);
            } catch (UnsatisfiedLinkError e) {
                throw new SessionFailure(
                        NodeReason.DriverMissing,
                        "libnvidia-ml.so.1 cannot be loaded on this node. Ask an administrator to check the NVIDIA driver and the runtime class.");
            }
        }
        return library;
    }

    private static Gpu describe(NvmlLibrary nvml, int index) throws SessionFailure {
        PointerByReference handle = new PointerByReference();
        check(nvml, nvml.nvmlDeviceGetHandleByIndex_v2(index, handle));
        Pointer device = handle.getValue();

        byte[] uuid = new byte[NvmlLibrary.TEXT_SIZE];
        byte[] model = new byte[NvmlLibrary.TEXT_SIZE];
        NvmlLibrary.PciInfo pci = new NvmlLibrary.PciInfo();
        IntByReference minor = new IntByReference();
        check(nvml, nvml.nvmlDeviceGetUUID(device, uuid, uuid.length));
        check(nvml, nvml.nvmlDeviceGetName(device, model, model.length));
        check(nvml, nvml.nvmlDeviceGetPciInfo_v3(device, pci));
        check(nvml, nvml.nvmlDeviceGetMinorNumber(device, minor));

        // Most GPUs have neither an operation mode nor MIG. A refusal leaves the value at zero, which means "off".
        IntByReference mode = new IntByReference();
        IntByReference mig = new IntByReference();
        IntByReference pending = new IntByReference();
        checkIfSupported(nvml, nvml.nvmlDeviceGetGpuOperationMode(device, mode, pending));
        checkIfSupported(nvml, nvml.nvmlDeviceGetMigMode(device, mig, pending));

        // Given no room for the list, NVML answers with the room that it would need.
        IntByReference processes = new IntByReference();
        boolean busy =
                nvml.nvmlDeviceGetGraphicsRunningProcesses_v3(device, processes, null) == NvmlLibrary.INSUFFICIENT_SIZE;

        // A virtual machine may tell no topology. The sets then stay empty, and every GPU counts as equally near.
        long[] cores = new long[SET_WORDS];
        long[] numaNodes = new long[SET_WORDS];
        nvml.nvmlDeviceGetCpuAffinity(device, cores.length, cores);
        nvml.nvmlDeviceGetMemoryAffinity(device, numaNodes.length, numaNodes, NvmlLibrary.SCOPE_NODE);

        return new Gpu(
                Native.toString(uuid),
                Native.toString(pci.busId),
                minor.getValue(),
                Native.toString(model),
                mode.getValue() == NvmlLibrary.OPERATION_MODE_COMPUTE,
                mig.getValue() == NvmlLibrary.MIG_ENABLED,
                busy ? processes.getValue() : 0,
                BitSet.valueOf(numaNodes).stream().boxed().findFirst().orElse(null),
                BitSet.valueOf(cores).stream().boxed().toList());
    }

    private static void checkIfSupported(NvmlLibrary nvml, int result) throws SessionFailure {
        if (result != NvmlLibrary.NOT_SUPPORTED) {
            check(nvml, result);
        }
    }

    private static void check(NvmlLibrary nvml, int result) throws SessionFailure {
        if (result == NvmlLibrary.SUCCESS) {
            return;
        }
        String error = "(NVML error " + result + ": " + nvml.nvmlErrorString(result) + ")";
        throw switch (result) {
            case NvmlLibrary.DRIVER_NOT_LOADED ->
                new SessionFailure(
                        NodeReason.DriverMissing,
                        "This node's NVIDIA kernel module is not loaded " + error
                                + ". Ask an administrator to load it.");
            case NvmlLibrary.VERSION_MISMATCH ->
                new SessionFailure(
                        NodeReason.DriverMismatch,
                        "This node's NVIDIA libraries and kernel module are of different releases " + error
                                + ". Ask an administrator to reboot it.");
            case NvmlLibrary.GPU_IS_LOST ->
                new SessionFailure(
                        NodeReason.GpuLost,
                        "A GPU has fallen off the bus " + error
                                + ". Ask an administrator to drain and reboot this node.");
            default ->
                new SessionFailure(
                        NodeReason.NvmlFailed,
                        "The NVIDIA driver failed " + error
                                + ". Ask an administrator to check this node with nvidia-smi.");
        };
    }
}
