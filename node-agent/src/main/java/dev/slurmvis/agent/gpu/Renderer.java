package dev.slurmvis.agent.gpu;

import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.api.Texts;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What OpenGL says it draws with. */
public record Renderer(String name, String version) {
    private static final Pattern SOFTWARE =
            Pattern.compile("llvmpipe|softpipe|swrast|\\bswr\\b|software|swiftshader", Pattern.CASE_INSENSITIVE);

    public Renderer {
        name = Texts.head(Texts.printable(name), 256);
        version = Texts.head(Texts.printable(version), 256);
    }

    public String describe() {
        return name + ", OpenGL " + version;
    }

    public boolean isNamedIn(List<String> names) {
        return names.stream()
                .anyMatch(allowed -> name.toLowerCase(Locale.ROOT).contains(allowed.toLowerCase(Locale.ROOT)));
    }

    /** Fails a session that has a GPU and does not draw with it. Another maker's on-board chip is not it either. */
    public void requireGpu(List<String> allowedSoftware) throws SessionFailure {
        if (!isNamedIn(allowedSoftware) && (SOFTWARE.matcher(name).find() || !version.contains("NVIDIA"))) {
            throw new SessionFailure(
                    NodeReason.SoftwareRendering,
                    "OpenGL would be drawn by \"" + name
                            + "\", not by the job's GPU. Ask an administrator to install the NVIDIA driver's graphics libraries on this node, or set slurm.gpusPerNode to 0 if software rendering will do.");
        }
    }
}
