package dev.slurmvis.agent.run;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.agent.checkin.CheckIn;
import dev.slurmvis.agent.config.ThisNode;
import dev.slurmvis.agent.gpu.Gpu;
import dev.slurmvis.agent.gpu.Renderer;
import dev.slurmvis.agent.pod.PodTrouble;
import dev.slurmvis.agent.relay.RelayReport;
import dev.slurmvis.agent.state.Progress;
import dev.slurmvis.agent.state.Role;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.api.NodeStatus;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Puts a run's state into the words of {@code status.nodes}. */
final class NodeEntry {
    private NodeEntry() {}

    static NodeStatus of(RunContext run, @Nullable Outcome outcome) throws IOException {
        Progress progress = run.progress();
        Progress.Verdict now = requireNonNullElse(progress.verdict, underWay(run));
        // What is learned on the way up is published once, so that no write delays the first frame.
        boolean up = progress.readyAt != null;
        Renderer renderer = up ? progress.renderer : null;
        RelayReport relay = now.state() == NodeStatus.State.Ready ? progress.relay : null;
        ThisNode node = run.around().node();
        CheckIn checkIn = run.record().checkIn();
        return new NodeStatus(
                node.name(),
                node.host(),
                node.address(),
                checkIn.attempt(),
                checkIn.restarts(),
                now.state(),
                now.reason(),
                now.message(),
                checkIn.first(),
                progress.podCreated ? run.podName() : null,
                up ? progress.display : null,
                renderer == null ? null : renderer.name(),
                renderer == null ? null : renderer.version(),
                up
                        ? run.folder()
                                .read(RunFolder.Report.RESOLUTION, "\\d{1,5}x\\d{1,5}")
                                .orElse(null)
                        : null,
                progress.gpus().gpus().stream().map(Gpu::toStatus).toList(),
                now.state() == NodeStatus.State.Ready ? progress.vncPort : null,
                relay == null || run.record().reverseHost().isPresent() ? null : relay.port(),
                relay == null ? null : relay.version(),
                run.record().checkedInAt(),
                progress.readyAt,
                outcome == null ? null : outcome.exitCode(),
                outcome == null ? null : outcome.outputTail());
    }

    /** What a run that is still starting waits for. */
    static String waitingFor(RunContext run) {
        Progress progress = run.progress();
        if (!progress.podCreated && !run.record().containers().isEmpty()) {
            return "finding the GPUs and creating the pod";
        }
        if (run.record().hasDisplay() && progress.display == null) {
            return "waiting for the desktop's container and its X server";
        }
        if (run.record().hasApp() && run.missingNodes() > 0) {
            return "waiting for " + run.missingNodes() + " of the job's other nodes";
        }
        if (progress.relay != null && progress.appReleased && !progress.relay.isReady()) {
            return "waiting for pvserver to start";
        }
        if (run.record().hasApp() && !progress.appReleased) {
            return "waiting for the app's container, whose image may be large";
        }
        return progress.renderer == null ? "waiting for the OpenGL probe" : "logging in to the VNC server";
    }

    private static Progress.Verdict underWay(RunContext run) {
        if (run.progress().readyAt == null) {
            return new Progress.Verdict(
                    NodeStatus.State.Starting,
                    "StartingContainers",
                    "The session is starting on " + run.around().node().name()
                            + ". An image that is not on that node yet is pulled first.");
        }
        for (Role role : run.record().containers()) {
            if (role.isSidecar()
                    && run.pod().filter(pod -> PodTrouble.hasEnded(pod, role)).isPresent()) {
                return new Progress.Verdict(
                        NodeStatus.State.Starting,
                        "SidecarStopped",
                        "The " + role.container()
                                + " container was killed. The program runs on, but nobody can connect. Raise spec.run to start again.");
            }
        }
        // What is on the screen may still be saved, so the session stays ready.
        return run.around()
                .gpuWatch()
                .troubleWith(run.progress().gpus())
                .map(failure -> new Progress.Verdict(
                        NodeStatus.State.Ready,
                        failure.reason().name(),
                        "Save your work: the session's GPU on "
                                + run.around().node().name() + " has stopped answering. " + failure.message()))
                .orElse(new Progress.Verdict(NodeStatus.State.Ready, "Ready", "The session is ready."));
    }
}
