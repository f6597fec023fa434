package dev.slurmvis.agent.failure;

/** The reasons that an agent reports for a failure. docs/nodes.md lists them, with their remedies. */
public enum NodeReason {
    JobNotTracked,
    DevicesNotConfined,
    GpuMissing,
    DriverMissing,
    DriverMismatch,
    GpuLost,
    NvmlFailed,
    GpuComputeOnly,
    MigWithoutGraphics,
    GpuBusy,
    XorgDriverMissing,
    XorgNoDevice,
    XorgModesetDenied,
    XorgOptionRefused,
    XorgNoConsole,
    XorgFailed,
    DisplayCrashed,
    EglDriverMissing,
    EglDeviceMissing,
    RenderProbeFailed,
    SoftwareRendering,
    PodRejected,
    ImagePullFailed,
    ContainerFailed,
    ImageAddsGroups,
    ImageDivertsMounts,
    AdoptionFailed,
    PodDeleted,
    StartTimeout
}
