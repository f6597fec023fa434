package dev.slurmvis.agent.gpu;

import com.sun.jna.Library;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.PointerByReference;
import org.jspecify.annotations.Nullable;

/** NVML's C interface. In C the names without a suffix are macros; as symbols they are an older, different ABI. */
interface NvmlLibrary extends Library {
    int SUCCESS = 0;
    int NOT_SUPPORTED = 3;
    int INSUFFICIENT_SIZE = 7;
    int DRIVER_NOT_LOADED = 9;
    int GPU_IS_LOST = 15;
    int VERSION_MISMATCH = 18;

    int OPERATION_MODE_COMPUTE = 1;
    int MIG_ENABLED = 1;
    int SCOPE_NODE = 0;
    int TEXT_SIZE = 96;

    /** {@code nvmlPciInfo_t}. */
    @Structure.FieldOrder({"busIdLegacy", "domain", "bus", "device", "pciDeviceId", "pciSubSystemId", "busId"})
    final class PciInfo extends Structure {
        public byte[] busIdLegacy = new byte[16];
        public int domain;
        public int bus;
        public int device;
        public int pciDeviceId;
        public int pciSubSystemId;
        public byte[] busId = new byte[32];
    }

    int nvmlInit_v2();

    int nvmlShutdown();

    String nvmlErrorString(int error);

    int nvmlSystemGetDriverVersion(byte[] version, int size);

    int nvmlDeviceGetCount_v2(IntByReference count);

    int nvmlDeviceGetHandleByIndex_v2(int index, PointerByReference device);

    int nvmlDeviceGetUUID(Pointer device, byte[] uuid, int size);

    int nvmlDeviceGetName(Pointer device, byte[] name, int size);

    int nvmlDeviceGetMinorNumber(Pointer device, IntByReference minor);

    int nvmlDeviceGetPciInfo_v3(Pointer device, PciInfo info);

    int nvmlDeviceGetGpuOperationMode(Pointer device, IntByReference current, IntByReference pending);

    int nvmlDeviceGetCpuAffinity(Pointer device, int words, long[] cpus);

    int nvmlDeviceGetMemoryAffinity(Pointer device, int words, long[] numaNodes, int scope);

    int nvmlDeviceGetMigMode(Pointer device, IntByReference current, IntByReference pending);

    int nvmlDeviceGetGraphicsRunningProcesses_v3(Pointer device, IntByReference count, @Nullable Pointer processes);
}
