package dev.slurmvis.operator.lifecycle;

import dev.slurmvis.api.Plan;
import dev.slurmvis.operator.slurm.Job;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Answers "why isn't my job running?". */
final class Waits {
    static final Explanation SCHEDULING =
            Reason.Scheduling.because("Slurm has the job, and has not looked for a place for it yet.");

    private static final String RESUBMITS = " Editing the session resubmits it.";

    private Waits() {}

    static Explanation explain(Job job, Plan.Slurm request, @Nullable Instant estimate) {
        Explanation why = byReason(job, request);
        if (why.equals(SCHEDULING) && job.restarts() == 0) {
            return why;
        }
        if (job.restarts() > 0 && (why.equals(SCHEDULING) || job.reason().matches("BeginTime|Cleaning"))) {
            return Reason.Requeued.because("Slurm has requeued the job, as it does after preemption or a node failure."
                    + " The session will start afresh, at a new endpoint.");
        }
        return why.and(job.restarts() > 0 ? "The job has been requeued." : "")
                .and(estimate == null ? "" : "Slurm expects it to start by " + Explanation.time(estimate) + ".")
                .and("(Slurm: " + (job.description().isEmpty() ? job.reason() : job.description()) + ")");
    }

    private static Explanation byReason(Job job, Plan.Slurm request) {
        String description = job.description().toLowerCase(Locale.ROOT);
        return switch (job.reason()) {
            case "", "None", "SchedDefer" -> SCHEDULING;
            // Slurm also says "Resources" when the nodes are not busy but out of service.
            case "Resources" ->
                description.contains("drained")
                        ? unavailable()
                        : Reason.WaitingForResources.because("Waiting for " + Refusals.size(request)
                                + " to be free. A smaller request may start sooner.");
            case "Dependency", "DependencyNeverSatisfied" ->
                Reason.WaitingForDependency.because("Waiting for the jobs in slurm.after to end.");
            case "Priority" ->
                Reason.WaitingForPriority.because(
                        "Jobs of higher priority are ahead in the queue. A shorter slurm.timeLimit may fit into a gap sooner.");
            case "ReqNodeNotAvail", "NodeDown" ->
                description.contains("reserved for maintenance")
                        ? Reason.NodesReserved.because(
                                "The nodes are reserved for maintenance before this job would end."
                                        + " A shorter slurm.timeLimit may fit in before the reservation.")
                        : unavailable();
            case "Reservation" ->
                Reason.WaitingForReservation.because("Waiting for the reservation to begin, or for room in it.");
            case "ReservationDeleted", "ReservationInvalid" ->
                Reason.InvalidReservation.because("The reservation is gone. Change slurm.reservation." + RESUBMITS);
            case "PartitionDown", "PartitionInactive" ->
                Reason.PartitionUnavailable.because(
                        "The partition is not running jobs. Wait for it, or choose another slurm.partition.");
            case "JobHeldUser", "JobHeldAdmin", "JobHoldMaxRequeue" ->
                Reason.Held.because("The job is held. "
                        + (job.reason().equals("JobHeldUser") ? "Release it" : "An administrator can release it")
                        + " with `scontrol release " + job.id() + "`.");
            case "InvalidAccount", "AccountNotAllowed" ->
                Reason.InvalidAccount.because(
                        "The account may not run jobs in this partition. Change slurm.account or slurm.partition."
                                + RESUBMITS);
            case "InvalidQOS", "QOSNotAllowed" ->
                Reason.InvalidQos.because(
                        "The QOS may not be used here. Change slurm.qos or slurm.partition." + RESUBMITS);
            case "QOSMaxGRESPerUser" ->
                Reason.UserGpuLimit.because(
                        "Your jobs would hold more GPUs than one user may."
                                + " This one starts when others of yours end; a preemptible QOS, if the site has one, may start it now.");
            case "AssocGrpGRES", "QOSGrpGRES", "MaxGRESPerAccount" ->
                Reason.GroupGpuLimit.because(
                        "The GPU limit of "
                                + (job.reason().startsWith("QOS") ? "the QOS" : "your account, or of your share of it,")
                                + " is reached. This job starts when others under it end; another account or QOS may start it now.");
            default -> byKindOfLimit(job.reason(), request);
        };
    }

    /** Slurm has some 150 names for limits, built from a few parts. */
    private static Explanation byKindOfLimit(String reason, Plan.Slurm request) {
        if (reason.matches("PartitionTimeLimit|.*MaxWallDuration.*")) {
            return Reason.TimeLimitTooLong.because(
                    "The time limit of " + Explanation.minutes(request.timeLimitMinutes())
                            + " is above what the " + (reason.startsWith("Partition") ? "partition" : "QOS or account")
                            + " allows, so the job will not start. Lower slurm.timeLimit.");
        }
        if (reason.matches(
                "PartitionNodeLimit|PartitionConfig|BadConstraints|MaxMemPerLimit|QOSMin.*|.*Max.*Per(Job|Node)(Limit)?")) {
            return Reason.RequestOverLimit.because("No job may ask for " + Refusals.size(request)
                    + " here, so it will not start. Change its size, partition or QOS." + RESUBMITS);
        }
        if (reason.matches("(QOS|Assoc|Max).*")) {
            return Reason.UsageLimit.because("A limit on what you, your account or the QOS may use is reached."
                    + " The job starts when other jobs end or the allowance is renewed.");
        }
        return Reason.Waiting.because("The job waits in Slurm's queue.");
    }

    private static Explanation unavailable() {
        return Reason.NodesUnavailable.because(
                "The nodes that could run this job are down, drained, or reserved for other jobs."
                        + " Wait for them, choose other nodes, or see if a shorter slurm.timeLimit fits in before a reservation.");
    }
}
