package dev.slurmvis.operator.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.Durations;
import dev.slurmvis.api.MemorySizes;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.NodeStatus.State;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.Plan;
import dev.slurmvis.operator.slurm.Job;
import dev.slurmvis.operator.slurm.JobScript;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers "why did it die?". What Slurm did to the job comes first, then the agents' reports, then the exit code. */
record Verdict(Phase phase, Explanation why) {
    private static final String AGAIN = "Raise spec.run to start again.";

    /** The signal by which Slurm says that it could not start the script, most often for want of its output file. */
    private static final int LAUNCH_FAILURE = 53;

    /** The report that says most about why the session is over: a failure, or else the first node's end. */
    static Optional<NodeStatus> lastReport(List<NodeStatus> nodes) {
        return nodes.stream()
                .filter(node -> node.state() == State.Failed || node.state() == State.Ended)
                .min(Comparator.comparing((NodeStatus node) -> node.state() != State.Failed)
                        .thenComparing(node -> !node.first()));
    }

    /** There are no details if Slurm no longer knows the job. */
    static Verdict of(@Nullable Job details, JobDraft job, List<NodeStatus> nodes, Plan plan) {
        return Optional.ofNullable(details)
                .flatMap(known -> bySlurm(known, job, plan))
                .or(() -> lastReport(nodes).flatMap(report -> byAgent(report, job, nodes, plan)))
                .orElseGet(() -> details == null
                        ? failed(
                                Reason.JobLost,
                                "Slurm no longer knows job " + job.id
                                        + ", and its accounting does not say how it ended. " + AGAIN)
                        : byExitCode(details, job, nodes, plan));
    }

    private static Optional<Verdict> bySlurm(Job details, JobDraft job, Plan plan) {
        // Slurm itself cancels such a job. One that a person cancels while it waits has the same reason, and a name.
        if (details.state().is("CANCELLED")
                && details.reason().startsWith("Dependency")
                && (details.cancelledBy().isEmpty() || details.reason().endsWith("NeverSatisfied"))) {
            return Optional.of(failed(
                    Reason.DependencyFailed,
                    "A job in slurm.after did not succeed. Name another there, or set `when: Ended`."));
        }
        String node = details.failedNode().isEmpty() ? "A node of the job" : "The node " + details.failedNode();
        String requeue = " With slurm.requeue set, a session starts again by itself.";
        return Optional.ofNullable(
                switch (details.state().base()) {
                    // The limit is how a desktop usually ends, but a batch has been cut short.
                    case "TIMEOUT", "DEADLINE" ->
                        new Verdict(
                                plan.isBatch() ? Phase.Failed : Phase.Completed,
                                Reason.TimeLimit.because("The session reached its time limit of "
                                        + Explanation.minutes(details.timeLimitMinutes()) + ". " + AGAIN));
                    case "OUT_OF_MEMORY" ->
                        failed(
                                Reason.OutOfMemory,
                                "The session used more than its "
                                        + MemorySizes.format(plan.slurm().memoryMiB())
                                        + " of memory, and was killed. Ask for more in slurm.memory. " + AGAIN);
                    case "PREEMPTED" ->
                        failed(
                                Reason.Preempted,
                                "Slurm gave the session's resources to a job of higher priority. " + AGAIN + requeue);
                    case "NODE_FAIL", "BOOT_FAIL" -> failed(Reason.NodeFailure, node + " failed. " + AGAIN + requeue);
                    case "CANCELLED" ->
                        job.cancelledFor(Cancellation.Overdue)
                                ? null
                                : completed(
                                        Reason.Cancelled,
                                        "Job " + job.id + " was cancelled"
                                                + (details.cancelledBy().isEmpty()
                                                        ? " in Slurm"
                                                        : " by " + details.cancelledBy())
                                                + ". " + AGAIN);
                    default -> null;
                });
    }

    private static Optional<Verdict> byAgent(NodeStatus report, JobDraft job, List<NodeStatus> nodes, Plan plan) {
        if (report.state() == State.Failed) {
            String where = plan.slurm().nodes() > 1 ? "On " + report.name() + ": " : "";
            return Optional.of(new Verdict(
                    Phase.Failed,
                    new Explanation(
                            requireNonNullElse(report.reason(), Reason.AgentRefused.name()),
                            where
                                    + requireNonNullElse(report.message(), "The node's agent failed the session.")
                                    + tail(report))));
        }
        if (NodeStatus.IDLE_TIMEOUT.equals(report.reason())) {
            Integer seconds = plan.idleTimeoutSeconds();
            return Optional.of(completed(
                    Reason.IdleTimeout,
                    "No viewer or client was connected for "
                            + (seconds == null ? "too long" : Durations.format(Duration.ofSeconds(seconds)))
                            + ", so the session ended. " + AGAIN));
        }
        // With a node missing, the program was ended by the job script and its exit code is beside the point.
        return Optional.ofNullable(report.exitCode())
                .filter(code -> nodes.size() >= plan.slurm().nodes())
                .map(code -> exited(code, job, tail(report)));
    }

    private static Verdict byExitCode(Job details, JobDraft job, List<NodeStatus> nodes, Plan plan) {
        int code = details.exitCode();
        String where = details.nodes().isEmpty() ? "the job's node" : details.nodes();
        // The cancel was ours, so the code says nothing of the program.
        if (job.cancelledFor(Cancellation.Overdue) && details.state().is("CANCELLED")) {
            return failed(
                    Reason.JobLost,
                    "The session's processes were killed, yet Slurm went on listing job " + job.id
                            + ", as it may after a crash of its controller. The job has been cancelled. " + AGAIN);
        }
        if (details.signal() == LAUNCH_FAILURE || details.reason().equals("JobLaunchFailure")) {
            return failed(
                    Reason.LaunchFailed,
                    "Slurm could not start the job on " + where + ". Most often it cannot write " + job.output
                            + ": check that the home folder is right, is mounted there and is not full.");
        }
        if (job.readyAt != null) {
            return exited(code, job, "");
        }
        if (code == JobScript.AGENT_REFUSED) {
            return failed(Reason.AgentRefused, "The agent on " + where + " did not serve the job." + output(job));
        }
        if (code == JobScript.START_DEADLINE) {
            String last = nodes.stream()
                    .filter(node -> node.state() == State.Starting)
                    .flatMap(node -> Stream.ofNullable(node.message()))
                    .findFirst()
                    .map(message -> " It had come this far: " + message)
                    .orElse("");
            return failed(
                    Reason.StartTimeout, "The session was not ready in time on " + where + "." + last + output(job));
        }
        if (nodes.size() < plan.slurm().nodes() && (code == JobScript.NO_AGENT || !nodes.isEmpty())) {
            String only = nodes.stream().map(NodeStatus::name).collect(Collectors.joining(", "));
            return failed(
                    Reason.NoAgent,
                    (nodes.isEmpty()
                                    ? "No node agent answered on " + where
                                    : "Of " + where + ", an agent answered only on " + only)
                            + ". An administrator must run the agent there; until then, name such nodes in slurm.exclude.");
        }
        return exited(code, job, "");
    }

    private static Verdict exited(int code, JobDraft job, String tail) {
        return code == 0
                ? completed(Reason.Exited, "The program exited with code 0. " + AGAIN)
                : failed(Reason.AppFailed, "The program exited with code " + code + "." + output(job) + tail);
    }

    private static String output(JobDraft job) {
        return job.output == null ? "" : " The output is in " + job.output + ".";
    }

    private static String tail(NodeStatus report) {
        String tail = requireNonNullElse(report.outputTail(), "").stripTrailing();
        return tail.isEmpty() ? "" : "\nThe last lines of output:\n" + tail;
    }

    private static Verdict completed(Reason reason, String message) {
        return new Verdict(Phase.Completed, reason.because(message));
    }

    private static Verdict failed(Reason reason, String message) {
        return new Verdict(Phase.Failed, reason.because(message));
    }
}
