package dev.slurmvis.operator.lifecycle;

/** The operator's values of {@code status.reason}, spelled as the API spells them. The agents add their own. */
public enum Reason {
    // Before Slurm has the job.
    TenantMissing,
    ProfileMissing,
    SessionLimit,
    WaitingForDependency,
    PullSecretMissing,
    SecretConflict,
    SecretsUnwritable,
    Submitting,
    Restarting,
    SlurmUnavailable,
    SlurmAuthenticationFailed,
    SlurmVersionUnsupported,
    SlurmBusy,
    SubmitLimit,

    // In the queue.
    Scheduling,
    WaitingForResources,
    WaitingForPriority,
    UserGpuLimit,
    GroupGpuLimit,
    UsageLimit,
    RequestOverLimit,
    TimeLimitTooLong,
    NodesUnavailable,
    NodesReserved,
    WaitingForReservation,
    PartitionUnavailable,
    Held,
    Requeued,
    Waiting,

    // On the nodes.
    NodesBooting,
    WaitingForAgent,
    CheckInOverdue,
    Starting,
    Ready,
    Suspended,
    Stopping,
    Ending,

    // Refused.
    InvalidSpec,
    PrivilegedUser,
    UnknownUser,
    InvalidPartition,
    InvalidAccount,
    InvalidQos,
    InvalidReservation,
    InvalidConstraint,
    InvalidNodes,
    InvalidGpuType,
    ImpossibleRequest,
    SlurmRefused,
    DependencyCycle,
    DependencyFailed,

    // Ended.
    Stopped,
    Exited,
    TimeLimit,
    IdleTimeout,
    Cancelled,
    AppFailed,
    OutOfMemory,
    Preempted,
    NodeFailure,
    NoAgent,
    AgentRefused,
    StartTimeout,
    LaunchFailed,
    JobLost,

    // Of a tenant.
    NamespaceMissing,

    // Of the condition UpToDate.
    Applied,
    RestartNeeded,
    TimeLimitPassed;

    public Explanation because(String message) {
        return new Explanation(name(), message);
    }
}
