package dev.slurmvis.operator.lifecycle;

import dev.slurmvis.api.MemorySizes;
import dev.slurmvis.api.Plan;
import dev.slurmvis.operator.slurm.JobRequest;
import dev.slurmvis.operator.slurm.SlurmException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says what a failed submit means. Only what is known to be permanent fails a session. */
public final class Refusals {
    private static final String RETRYING = "The operator keeps trying.";

    private Refusals() {}

    /** Whether the error could be due to a type of GPU that no node has, which Slurm does not tell apart. */
    public static boolean mayBeGpuType(SlurmException error, Plan.Slurm request) {
        return request.gpuType() != null && Set.of(2014, 2072, 2119).contains(error.code());
    }

    /** Sorts an error. {@code gpuTypes} are the cluster's, if they have been looked up. */
    public static Submission of(SlurmException error, JobRequest request, @Nullable Set<String> gpuTypes) {
        String said = "(" + error.getMessage() + ")";
        return switch (error.kind()) {
            case UNANSWERED -> new Submission.Unanswered(unavailable(error));
            case UNREACHABLE -> new Submission.Deferred(unavailable(error));
            case UNAUTHENTICATED ->
                new Submission.Deferred(
                        Reason.SlurmAuthenticationFailed.because("Slurm does not accept the operator's credentials "
                                        + said + ". An administrator must check its JWT key or token.")
                                .and(RETRYING));
            case UNSUPPORTED ->
                new Submission.Deferred(
                        Reason.SlurmVersionUnsupported.because("The operator cannot talk to this slurmrestd " + said
                                        + ". An administrator must check its URL and release.")
                                .and(RETRYING));
            case REFUSED -> {
                String slurm = "(Slurm: " + error.getMessage() + ")";
                Explanation passing = passing(error.code());
                yield passing != null
                        ? new Submission.Deferred(passing.and(RETRYING).and(slurm))
                        : new Submission.Refused(
                                lasting(error.code(), request, gpuTypes).and(slurm));
            }
        };
    }

    public static Explanation unavailable(SlurmException error) {
        return Reason.SlurmUnavailable.because("Slurm is not answering (" + error.getMessage() + ").")
                .and(RETRYING);
    }

    /** The numbers are those of Slurm's {@code slurm_errno.h}. */
    private static @Nullable Explanation passing(int code) {
        return switch (code) {
            case 11, 2007, 2016, 2019, 2105, 2125 ->
                Reason.SlurmBusy.because("Slurm takes no more jobs at the moment.");
            case 2070, 2101 -> Reason.PartitionUnavailable.because("The partition takes no jobs at the moment.");
            case 2068, 2118 -> Reason.NodesUnavailable.because("The nodes that could run this job are not available.");
            // A job that has ended since it was looked up; the next try finds out how.
            case 2038 ->
                Reason.WaitingForDependency.because("Slurm does not accept the jobs in slurm.after at the moment.");
            // One number for limits that pass and limits that do not.
            case 2050 ->
                Reason.SubmitLimit.because("A limit of your account or QOS is in the way: you have too many jobs,"
                        + " or this one is larger or longer than is allowed. End other jobs, or ask for less.");
            default -> null;
        };
    }

    private static Explanation lasting(int code, JobRequest job, @Nullable Set<String> gpuTypes) {
        Plan.Slurm request = job.slurm();
        if (gpuTypes != null && request.gpuType() != null && !gpuTypes.contains(request.gpuType())) {
            return Reason.InvalidGpuType.because("No node has GPUs of type " + request.gpuType() + ". "
                    + (gpuTypes.isEmpty()
                            ? "Leave slurm.gpuType unset."
                            : "Set slurm.gpuType to one of: " + String.join(", ", gpuTypes) + "."));
        }
        return switch (code) {
            case 2000, 2001, 2003 ->
                Reason.InvalidPartition.because(named("partition", request.partition())
                        + " does not exist, or is closed to you. Set slurm.partition to one that `sinfo` lists.");
            // Before 26.05, a user whom Slurm does not know gets this too.
            case 2045, 2167 ->
                Reason.InvalidAccount.because(named("account", request.account()) + " is not one that " + job.user()
                        + " may use in this partition. Set slurm.account to one that `sacctmgr show associations` lists."
                        + (request.account() == null
                                ? " If it lists none, Slurm does not know this user: tell an administrator."
                                : ""));
            case 2066 ->
                Reason.InvalidQos.because(named("QOS", request.qos())
                        + " does not exist, or may not be used with this account and partition. Change slurm.qos.");
            case 2052, 2053, 2056 ->
                Reason.InvalidReservation.because(named("reservation", request.reservation())
                        + " does not exist, is over, or is not yours. Change slurm.reservation.");
            case 2029 ->
                Reason.InvalidConstraint.because(named("constraint", request.constraint())
                        + " names a feature that no node has. `sinfo -o %f` lists the features.");
            case 2004, 2018 ->
                Reason.InvalidNodes.because(
                        "slurm.nodeList or slurm.exclude names a node that does not exist, or is not in the partition.");
            case 2051 ->
                Reason.TimeLimitTooLong.because("The time limit of " + Explanation.minutes(request.timeLimitMinutes())
                        + " is above what the partition allows. Lower slurm.timeLimit.");
            case 2005, 2006, 2014, 2015, 2044, 2069, 2072, 2115, 2119, 2134 ->
                Reason.ImpossibleRequest.because("The partition has no nodes that could ever give " + size(request)
                        + ". Ask for less, or choose another partition.");
            case 2010, 2165, 2166, 6010 ->
                Reason.UnknownUser.because("Slurm knows no user " + job.user()
                        + ". An administrator must correct the VisTenant's slurmUser.");
            default -> Reason.SlurmRefused.because("Slurm refused the job.");
        };
    }

    private static String named(String what, @Nullable String name) {
        return name == null ? "The default " + what : "The " + what + " \"" + name + "\"";
    }

    /** Such as "1 a40 GPU, 4 CPUs and 16G of memory on each of 2 nodes". */
    static String size(Plan.Slurm request) {
        return count(request.gpusPerNode(), request.gpuType() == null ? "GPU" : request.gpuType() + " GPU")
                + ", " + count(request.cpusPerTask(), "CPU")
                + " and " + MemorySizes.format(request.memoryMiB()) + " of memory"
                + (request.nodes() == 1 ? "" : " on each of " + request.nodes() + " nodes");
    }

    private static String count(int number, String thing) {
        return number + " " + thing + (number == 1 ? "" : "s");
    }
}
