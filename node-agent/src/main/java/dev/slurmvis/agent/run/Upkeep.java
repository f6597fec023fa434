package dev.slurmvis.agent.run;

import dev.slurmvis.agent.relay.RelayReport;
import dev.slurmvis.agent.state.Progress;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.Resolution;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.ViewerStatus;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks after a ready session: its resolution, the warnings before its end, and its idle timeout. */
final class Upkeep {
    private static final Duration IDLE_LOOK = Duration.ofSeconds(2);
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final Duration LAST_WARNING = Duration.ofMinutes(1);

    private record Warning(Instant end, Duration lead) {}

    private final RunContext run;
    private final IdleClock idleClock = new IdleClock();
    private @Nullable Warning lastWarning;

    Upkeep(RunContext run) {
        this.run = run;
    }

    /** Returns how soon it must be called again. */
    Duration tend() throws IOException {
        SessionStatus status = run.session().status().orElse(null);
        if (status == null || status.plan() == null || status.job() == null) {
            return Run.UNTIL_WOKEN;
        }
        return Collections.min(List.of(
                resize(status.plan()),
                followViewer(status),
                warn(status.job().endsAt()),
                watchIdleness(status, status.plan())));
    }

    private Duration resize(Plan plan) throws IOException {
        String wanted = Resolution.parse(plan.display().resolution()).toString();
        if (run.record().hasDisplay() && !wanted.equals(run.progress().askedResolution)) {
            if (!run.folder().control().offer("resize " + wanted)) {
                return RETRY;
            }
            run.progress().askedResolution = wanted;
            run.save();
        }
        return Run.UNTIL_WOKEN;
    }

    /** The plan and a viewer's window are each obeyed once for each change, so whichever changed last wins. */
    private Duration followViewer(SessionStatus status) throws IOException {
        ViewerStatus wish = status.viewer();
        if (wish == null
                || !run.record().hasVnc()
                || wish.attempt() != status.attempt()
                || wish.restarts() != run.record().checkIn().restarts()
                || wish.askedAt().equals(run.progress().viewerAskedAt)) {
            return Run.UNTIL_WOKEN;
        }
        Resolution wanted;
        try {
            wanted = Resolution.parse(wish.resolution());
        } catch (IllegalArgumentException notFromTheGateway) {
            return Run.UNTIL_WOKEN;
        }
        if (!run.folder().control().offer("resize " + wanted)) {
            return RETRY;
        }
        run.progress().viewerAskedAt = wish.askedAt();
        run.save();
        return Run.UNTIL_WOKEN;
    }

    /** A suspended job has no end time, and a resumed one has a new one. */
    private Duration warn(@Nullable Instant end) {
        Duration first = Duration.ofSeconds(run.around().config().warnBeforeEndSeconds());
        if (end == null || first.isZero() || !run.record().hasVnc()) {
            return Run.UNTIL_WOKEN;
        }
        Duration left = Duration.between(run.around().now(), end);
        if (left.compareTo(first) > 0) {
            return left.minus(first);
        }
        boolean last = left.compareTo(LAST_WARNING) <= 0;
        Warning due = new Warning(end, last ? LAST_WARNING : first);
        if (!due.equals(lastWarning)) {
            String when = last
                    ? "less than a minute"
                    : "about " + Math.max(2, left.plusSeconds(30).toMinutes()) + " minutes";
            if (!run.folder()
                    .control()
                    .offer("notice This session reaches its time limit in " + when + ". Save your work now.")) {
                return RETRY;
            }
            lastWarning = due;
        }
        return last ? Run.UNTIL_WOKEN : left.minus(LAST_WARNING);
    }

    /** Decided here, not by the operator, because only the node knows at this moment whether someone is connected. */
    private Duration watchIdleness(SessionStatus status, Plan plan) throws IOException {
        Integer port = run.progress().vncPort;
        Integer limit = plan.idleTimeoutSeconds();
        RelayReport relay = run.progress().relay;
        if ((port == null && relay == null) || limit == null) {
            idleClock.reset();
            return Run.UNTIL_WOKEN;
        }
        boolean suspended =
                status.phase() == Phase.Suspended || run.around().cgroups().isFrozen(run.jobPid());
        boolean watched = (relay != null && relay.connected())
                || (port != null && run.around().tcp().hasClient(port));
        if (idleClock.look(run.around().now(), watched, suspended).toSeconds() < limit) {
            return IDLE_LOOK;
        }
        run.progress().verdict = new Progress.Verdict(
                NodeStatus.State.Ended,
                NodeStatus.IDLE_TIMEOUT,
                "Nobody was connected for " + limit + " s, the session's idle timeout.");
        run.save();
        return Duration.ZERO;
    }
}
