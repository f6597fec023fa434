package dev.slurmvis.agent.state;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.gpu.Allocation;
import dev.slurmvis.agent.gpu.EglDevice;
import dev.slurmvis.agent.gpu.Renderer;
import dev.slurmvis.agent.relay.RelayReport;
import dev.slurmvis.api.NodeStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How far a run has come. Only the run's own thread touches it, and saves it before it acts on a change. */
public final class Progress {
    /** Why the agent ends a run. */
    public record Verdict(NodeStatus.State state, String reason, String message) {
        public static Verdict of(SessionFailure failure) {
            return new Verdict(NodeStatus.State.Failed, failure.reason().name(), failure.message());
        }
    }

    public @Nullable Allocation allocation;
    public @Nullable List<EglDevice> eglDevices;
    public boolean podCreated;
    public @Nullable String display;
    public @Nullable Renderer renderer;
    public boolean appReleased;
    public @Nullable String password;

    /** Where x11vnc starts to look for a free port. */
    public int firstPort;

    /** The port on which the agent has logged in. */
    public @Nullable Integer vncPort;

    /** The last one that the session asked for. The user may have chosen another on the desktop since. */
    public @Nullable String askedResolution;

    public @Nullable RelayReport relay;
    /** When the viewer's wish that was last obeyed was made. */
    public @Nullable Instant viewerAskedAt;

    public @Nullable Instant readyAt;
    public @Nullable Verdict verdict;

    public Allocation gpus() {
        return requireNonNullElse(allocation, Allocation.NONE);
    }
}
