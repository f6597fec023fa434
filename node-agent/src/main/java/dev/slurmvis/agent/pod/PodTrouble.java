package dev.slurmvis.agent.pod;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.state.Role;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.util.Optional;
import java.util.Set;

/** Reads in a pod's status whether it will never start. */
public final class PodTrouble {
    private static final Set<String> PULL_FAILURES = Set.of(
            "ErrImagePull",
            "ImagePullBackOff",
            "InvalidImageName",
            "ErrImageNeverPull",
            "SignatureValidationFailed",
            "RegistryUnavailable");

    private PodTrouble() {}

    public static void check(Pod pod) throws SessionFailure {
        PodStatus status = requireNonNullElse(pod.getStatus(), new PodStatus());
        for (ContainerStatus container : status.getContainerStatuses()) {
            check(container);
        }
        if ("Failed".equals(status.getPhase()) && status.getReason() != null) {
            throw new SessionFailure(
                    NodeReason.PodRejected,
                    "The kubelet refused the session's pod (%s: %s). Tell an administrator."
                            .formatted(status.getReason(), status.getMessage()));
        }
    }

    public static boolean hasEnded(Pod pod, Role role) {
        return pod.getStatus() != null
                && pod.getStatus().getContainerStatuses().stream()
                        .anyMatch(container -> container.getName().equals(role.container())
                                && container.getState() != null
                                && container.getState().getTerminated() != null);
    }

    /** The runtime's id for a container that runs, which is part of its cgroup's name. */
    public static Optional<String> runningId(Pod pod, Role role) {
        return requireNonNullElse(pod.getStatus(), new PodStatus()).getContainerStatuses().stream()
                .filter(container -> container.getName().equals(role.container()))
                .filter(container ->
                        container.getState() != null && container.getState().getRunning() != null)
                .map(container -> container.getContainerID().replaceFirst(".*://", ""))
                .findAny();
    }

    private static void check(ContainerStatus container) throws SessionFailure {
        if (container.getState() == null) {
            return;
        }
        var waiting = container.getState().getWaiting();
        var ended = container.getState().getTerminated();
        String waitingFor = waiting == null ? "" : requireNonNullElse(waiting.getReason(), "");
        if (PULL_FAILURES.contains(waitingFor)) {
            String advice = container.getName().equals(Role.APP.container())
                    ? "Check app.image and app.imagePullSecrets."
                    : "It is the site's desktop image: tell an administrator.";
            throw new SessionFailure(
                    NodeReason.ImagePullFailed,
                    "The image %s cannot be pulled. %s The node said: %s"
                            .formatted(container.getImage(), advice, waiting.getMessage()));
        }
        if (waitingFor.endsWith("Error")) {
            throw cannotStart(container, waiting.getMessage());
        }
        // Any other end is a payload's, and the check-in knows more of that.
        if (ended != null
                && Set.of("StartError", "ContainerCannotRun", "OOMKilled")
                        .contains(String.valueOf(ended.getReason()))) {
            throw cannotStart(container, requireNonNullElse(ended.getMessage(), ended.getReason()));
        }
    }

    private static SessionFailure cannotStart(ContainerStatus container, String why) {
        return new SessionFailure(
                NodeReason.ContainerFailed,
                "The %s container cannot start. Tell an administrator if the cause is not your image: %s"
                        .formatted(container.getName(), why));
    }
}
