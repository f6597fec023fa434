/*
 * The lab's libnvidia-ml.so.1. It is compiled against NVIDIA's header and exports the suffixed symbols only, so a
 * binding with a wrong symbol or struct layout fails here as it would on a real node. Every nvmlInit reads the GPUs
 * anew from TABLE, which explains its own format.
 */
#include "nvml.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define TABLE "/etc/lab/nvml/gpus"
#define DRIVER_VERSION "580.65.06"
#define MAX_GPUS 16
#define FIRST_PID 4000000

struct nvmlDevice_st {
    unsigned minor, numa, processes;
    int mode, mig, error;
    char uuid[NVML_DEVICE_UUID_V2_BUFFER_SIZE];
    char model[NVML_DEVICE_NAME_V2_BUFFER_SIZE];
    nvmlPciInfo_t pci;
};

static struct nvmlDevice_st gpus[MAX_GPUS];
static unsigned count;
static unsigned users;

static int parse_gpu(const char *line, nvmlDevice_t gpu) {
    nvmlPciInfo_t *pci = &gpu->pci;
    if (sscanf(line, "gpu minor=%u uuid=%95s pci=%x:%x:%x.0 numa=%u mode=%d mig=%d processes=%u error=%d model=%95[^\n]",
               &gpu->minor, gpu->uuid, &pci->domain, &pci->bus, &pci->device, &gpu->numa, &gpu->mode, &gpu->mig,
               &gpu->processes, &gpu->error, gpu->model) != 11)
        return 0;
    snprintf(pci->busId, sizeof pci->busId, NVML_DEVICE_PCI_BUS_ID_FMT, pci->domain, pci->bus, pci->device);
    snprintf(pci->busIdLegacy, sizeof pci->busIdLegacy, NVML_DEVICE_PCI_BUS_ID_LEGACY_FMT, pci->domain & 0xFFFF,
             pci->bus & 0xFF, pci->device & 0xFF);
    pci->pciDeviceId = 0x223510DE;
    pci->pciSubSystemId = 0x145A10DE;
    return 1;
}

/* Like the real library, this one shows a container only the GPUs whose device nodes it was given. */
static int is_present(nvmlDevice_t gpu) {
    char path[32];
    snprintf(path, sizeof path, "/dev/nvidia%u", gpu->minor);
    return access(path, F_OK) == 0;
}

nvmlReturn_t nvmlInit_v2(void) {
    FILE *table = fopen(TABLE, "re");
    if (!table) return NVML_ERROR_DRIVER_NOT_LOADED;
    char line[512];
    int error = NVML_SUCCESS;
    unsigned found = 0;
    while (error == NVML_SUCCESS && found < MAX_GPUS && fgets(line, sizeof line, table)) {
        if (line[0] == '#' || line[0] == '\n' || sscanf(line, "init error=%d", &error) == 1) continue;
        if (!parse_gpu(line, &gpus[found])) {
            fprintf(stderr, "%s: cannot read: %s", TABLE, line);
            error = NVML_ERROR_UNKNOWN;
        } else if (is_present(&gpus[found])) {
            found++;
        }
    }
    fclose(table);
    count = found;
    if (error == NVML_SUCCESS) users++;
    return error;
}

nvmlReturn_t nvmlShutdown(void) {
    if (!users) return NVML_ERROR_UNINITIALIZED;
    users--;
    return NVML_SUCCESS;
}

const char *nvmlErrorString(nvmlReturn_t result) {
    switch (result) {
    case NVML_SUCCESS: return "Success";
    case NVML_ERROR_UNINITIALIZED: return "Uninitialized";
    case NVML_ERROR_INVALID_ARGUMENT: return "Invalid Argument";
    case NVML_ERROR_NOT_SUPPORTED: return "Not Supported";
    case NVML_ERROR_NO_PERMISSION: return "Insufficient Permissions";
    case NVML_ERROR_NOT_FOUND: return "Not Found";
    case NVML_ERROR_INSUFFICIENT_SIZE: return "Insufficient Size";
    case NVML_ERROR_DRIVER_NOT_LOADED: return "Driver Not Loaded";
    case NVML_ERROR_FUNCTION_NOT_FOUND: return "Function Not Found";
    case NVML_ERROR_GPU_IS_LOST: return "GPU is lost";
    case NVML_ERROR_LIB_RM_VERSION_MISMATCH: return "Driver/library version mismatch";
    default: return "Unknown Error";
    }
}

#define REQUIRE(condition, error) \
    do { \
        if (!(condition)) return (error); \
    } while (0)

#define REQUIRE_OUTPUT(pointer) \
    do { \
        REQUIRE(users, NVML_ERROR_UNINITIALIZED); \
        REQUIRE(pointer, NVML_ERROR_INVALID_ARGUMENT); \
    } while (0)

#define REQUIRE_GPU(gpu, pointer) \
    do { \
        REQUIRE_OUTPUT(pointer); \
        REQUIRE((gpu) >= gpus && (gpu) < gpus + count, NVML_ERROR_INVALID_ARGUMENT); \
        REQUIRE(!(gpu)->error, (nvmlReturn_t)(gpu)->error); \
    } while (0)

static nvmlReturn_t copy(const char *text, char *buffer, unsigned length) {
    REQUIRE(strlen(text) < length, NVML_ERROR_INSUFFICIENT_SIZE);
    strcpy(buffer, text);
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlSystemGetDriverVersion(char *version, unsigned length) {
    REQUIRE_OUTPUT(version);
    return copy(DRIVER_VERSION, version, length);
}

nvmlReturn_t nvmlDeviceGetCount_v2(unsigned *result) {
    REQUIRE_OUTPUT(result);
    *result = count;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetHandleByIndex_v2(unsigned index, nvmlDevice_t *gpu) {
    REQUIRE_OUTPUT(gpu);
    REQUIRE(index < count, NVML_ERROR_INVALID_ARGUMENT);
    REQUIRE_GPU(&gpus[index], gpu);
    *gpu = &gpus[index];
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetHandleByUUID(const char *uuid, nvmlDevice_t *gpu) {
    REQUIRE_OUTPUT(uuid);
    for (unsigned i = 0; i < count; i++)
        if (!strcmp(uuid, gpus[i].uuid)) return nvmlDeviceGetHandleByIndex_v2(i, gpu);
    return NVML_ERROR_NOT_FOUND;
}

nvmlReturn_t nvmlDeviceGetHandleByPciBusId_v2(const char *id, nvmlDevice_t *gpu) {
    REQUIRE_OUTPUT(id);
    for (unsigned i = 0; i < count; i++)
        if (!strcasecmp(id, gpus[i].pci.busId) || !strcasecmp(id, gpus[i].pci.busIdLegacy))
            return nvmlDeviceGetHandleByIndex_v2(i, gpu);
    return NVML_ERROR_NOT_FOUND;
}

nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t gpu, char *uuid, unsigned length) {
    REQUIRE_GPU(gpu, uuid);
    return copy(gpu->uuid, uuid, length);
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t gpu, char *name, unsigned length) {
    REQUIRE_GPU(gpu, name);
    return copy(gpu->model, name, length);
}

nvmlReturn_t nvmlDeviceGetMinorNumber(nvmlDevice_t gpu, unsigned *minor) {
    REQUIRE_GPU(gpu, minor);
    *minor = gpu->minor;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetPciInfo_v3(nvmlDevice_t gpu, nvmlPciInfo_t *pci) {
    REQUIRE_GPU(gpu, pci);
    *pci = gpu->pci;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetGpuOperationMode(nvmlDevice_t gpu, nvmlGpuOperationMode_t *current,
                                           nvmlGpuOperationMode_t *pending) {
    REQUIRE_GPU(gpu, current && pending);
    REQUIRE(gpu->mode >= 0, NVML_ERROR_NOT_SUPPORTED);
    *current = *pending = gpu->mode;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMigMode(nvmlDevice_t gpu, unsigned *current, unsigned *pending) {
    REQUIRE_GPU(gpu, current && pending);
    REQUIRE(gpu->mig >= 0, NVML_ERROR_NOT_SUPPORTED);
    *current = *pending = gpu->mig;
    return NVML_SUCCESS;
}

/* Each socket of a lab node has one core, so a NUMA node's number is also its CPU's. */
nvmlReturn_t nvmlDeviceGetCpuAffinity(nvmlDevice_t gpu, unsigned words, unsigned long *cpus) {
    REQUIRE_GPU(gpu, cpus && words);
    memset(cpus, 0, words * sizeof *cpus);
    cpus[0] = 1UL << gpu->numa;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMemoryAffinity(nvmlDevice_t gpu, unsigned words, unsigned long *nodes,
                                         nvmlAffinityScope_t scope) {
    REQUIRE_GPU(gpu, nodes && words && scope == NVML_AFFINITY_SCOPE_NODE);
    memset(nodes, 0, words * sizeof *nodes);
    nodes[0] = 1UL << gpu->numa;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetVirtualizationMode(nvmlDevice_t gpu, nvmlGpuVirtualizationMode_t *mode) {
    REQUIRE_GPU(gpu, mode);
    *mode = NVML_GPU_VIRTUALIZATION_MODE_NONE;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetGraphicsRunningProcesses_v3(nvmlDevice_t gpu, unsigned *size, nvmlProcessInfo_t *processes) {
    REQUIRE_GPU(gpu, size);
    unsigned room = *size;
    *size = gpu->processes;
    REQUIRE(room >= gpu->processes, NVML_ERROR_INSUFFICIENT_SIZE);
    REQUIRE(processes || !gpu->processes, NVML_ERROR_INVALID_ARGUMENT);
    for (unsigned i = 0; i < gpu->processes; i++)
        processes[i] = (nvmlProcessInfo_t){
            .pid = FIRST_PID + i, .usedGpuMemory = 64 << 20, .gpuInstanceId = ~0U, .computeInstanceId = ~0U};
    return NVML_SUCCESS;
}
