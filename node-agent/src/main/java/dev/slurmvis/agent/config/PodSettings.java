package dev.slurmvis.agent.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The site's part of every session pod. */
public record PodSettings(
        String namespace,
        String desktopImage,
        String desktopPullPolicy,
        List<String> desktopPullSecrets,
        String appPullPolicy,
        String runtimeClassName,
        String priorityClassName,
        int gracePeriodSeconds,
        List<Mount> mounts) {

    /** A file system of the node that apps see at the same path. */
    public record Mount(String path, @Nullable Boolean readOnly) {}
}
