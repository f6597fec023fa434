package dev.slurmvis.agent.display;

import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.gpu.Renderer;
import java.util.ArrayList;
import java.util.List;

/** Judges what the display container found when it made an OpenGL context on each screen. */
public final class ScreenProbe {
    private ScreenProbe() {}

    /** The report has a line for each screen: a renderer, a tab and a version; or a tab and an error. */
    public static Renderer judge(String report, boolean hasGpu, List<String> allowedSoftware) throws SessionFailure {
        List<Renderer> screens = new ArrayList<>();
        for (String line : report.split("\n", -1)) {
            String[] field = line.split("\t", 2);
            if (field.length < 2 || field[0].isEmpty()) {
                throw new SessionFailure(
                        NodeReason.RenderProbeFailed,
                        "OpenGL does not work on screen %d (%s). Ask an administrator to check this node's NVIDIA graphics libraries."
                                .formatted(screens.size(), line.strip()));
            }
            Renderer renderer = new Renderer(field[0], field[1]);
            if (hasGpu) {
                renderer.requireGpu(allowedSoftware);
            }
            screens.add(renderer);
        }
        return screens.get(0);
    }
}
