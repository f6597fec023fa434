package dev.slurmvis.agent.run;

import dev.slurmvis.agent.cluster.WatchedSession;
import dev.slurmvis.agent.launch.Commands;
import dev.slurmvis.agent.state.Progress;
import dev.slurmvis.agent.state.Role;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.agent.state.RunRecord;
import dev.slurmvis.api.NodeStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.util.Optional;

/** The parts of one run that each stage of it works on. */
record RunContext(
        RunRecord record,
        Progress progress,
        RunFolder folder,
        JobLink job,
        WatchedSession session,
        Surroundings around) {

    void save() throws IOException {
        folder.save(progress);
    }

    int jobPid() {
        return record.process().pid();
    }

    String podName() {
        return record.podName(around.node().name());
    }

    Optional<Pod> pod() {
        return around.pods().find(podName());
    }

    Commands commands() {
        return new Commands(record, progress, folder, around.rendering(), around.config());
    }

    /** Whether all that a part of the run needs is there: the display, and for the app the relay and the other nodes. */
    boolean isTurnOf(Role role) {
        boolean screen = !record.hasDisplay() || progress.display != null;
        return switch (role) {
            case DISPLAY, RELAY -> true;
            case VNC -> screen;
            // A batch could be over before the probe has objected. A desktop starts beside it, for speed.
            case APP ->
                screen
                        && (record.hasVnc() || !record.hasDisplay() || progress.renderer != null)
                        && (!record.hasRelay() || progress.relay != null)
                        && (progress.appReleased || missingNodes() <= 0);
        };
    }

    long missingNodes() {
        return record.plan().slurm().nodes()
                - 1
                - session.status().stream()
                        .flatMap(status -> status.nodes().stream())
                        .filter(node -> !node.first() && node.state() == NodeStatus.State.Ready)
                        .filter(node -> node.attempt() == record.checkIn().attempt()
                                && node.restarts() == record.checkIn().restarts())
                        .count();
    }
}
