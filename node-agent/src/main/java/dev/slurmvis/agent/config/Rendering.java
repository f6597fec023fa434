package dev.slurmvis.agent.config;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How this site's GPUs are driven. */
public record Rendering(
        String xorgDriver,
        Map<String, String> xorgOptions,
        List<String> xorgModulePaths,
        List<String> allowedSoftwareRenderers,
        Map<String, NodeOverride> nodes) {

    /** What is different on one node. */
    public record NodeOverride(
            @Nullable String xorgDriver, @Nullable Map<String, String> xorgOptions) {}

    public Rendering onNode(String name) {
        NodeOverride override = nodes.getOrDefault(name, new NodeOverride(null, null));
        Map<String, String> options = new TreeMap<>(xorgOptions);
        options.putAll(requireNonNullElse(override.xorgOptions(), Map.of()));
        return new Rendering(
                requireNonNullElse(override.xorgDriver(), xorgDriver),
                options,
                xorgModulePaths,
                allowedSoftwareRenderers,
                Map.of());
    }
}
