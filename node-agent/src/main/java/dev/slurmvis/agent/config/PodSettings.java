package dev.slurmvis.agent.config;

import java.util.List;

/** The site's part of every session pod. */
public record PodSettings(
        String namespace,
        String desktopImage,
        String relayImage,
        String desktopPullPolicy,
        List<String> desktopPullSecrets,
        String appPullPolicy,
        String runtimeClassName,
        String priorityClassName,
        int gracePeriodSeconds,
        List<String> mounts,
        List<String> readOnlyMounts) {}
