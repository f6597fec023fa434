package dev.slurmvis.agent.run;

import dev.slurmvis.agent.display.XorgLog;
import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.state.Progress;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.Texts;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How the check-in says the run ended: its cause, the job's exit code, and the end of the job's output. */
record Outcome(
        String cause, @Nullable Integer exitCode, @Nullable String outputTail) {
    private static final Pattern HEADING = Pattern.compile("([a-z-]{1,20}) (\\d{1,3})\n");
    private static final int TAIL_LINES = 10;

    /** A check-in that was killed has left nothing. */
    static Outcome parse(String report) {
        Matcher heading = HEADING.matcher(report);
        if (!heading.lookingAt()) {
            return new Outcome("killed", null, null);
        }
        List<String> lines = report.substring(heading.end())
                .lines()
                .map(Texts::printable)
                .filter(line -> !line.isBlank())
                .toList();
        String tail = String.join("\n", lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size()));
        return new Outcome(heading.group(1), Integer.valueOf(heading.group(2)), tail.isEmpty() ? null : tail);
    }

    Progress.Verdict verdict(String xorgErrors, boolean displayStarted, String lastWait) {
        return switch (cause) {
            case "exited" -> ended(NodeStatus.EXITED, "The program exited with code " + exitCode + ".");
            case "logged-out" -> ended(NodeStatus.EXITED, "The session was ended from the desktop's menu.");
            case "display-lost" -> Progress.Verdict.of(XorgLog.explain(xorgErrors, displayStarted));
            case "terminated" -> Progress.Verdict.of(podDeleted());
            case "too-slow" ->
                Progress.Verdict.of(new SessionFailure(
                        NodeReason.StartTimeout,
                        "The session did not become ready in time. Raise spec.run to try again, and tell an administrator if it recurs. It was last at this: "
                                + lastWait));
            default -> ended("JobEnded", "Slurm ended the job.");
        };
    }

    static SessionFailure podDeleted() {
        return new SessionFailure(
                NodeReason.PodDeleted,
                "The session's pod was deleted, or the node's kubelet stopped it. Raise spec.run to start again.");
    }

    private static Progress.Verdict ended(String reason, String message) {
        return new Progress.Verdict(NodeStatus.State.Ended, reason, message);
    }
}
