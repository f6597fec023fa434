package dev.slurmvis.agent.launch;

import dev.slurmvis.agent.gpu.EglDevice;
import dev.slurmvis.api.Backend;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The variables that send a program's OpenGL to the job's GPUs. */
public final class GraphicsEnvironment {
    static final String GLX_VENDOR = "nvidia";
    static final String VIRTUALGL = "vglrun";

    private GraphicsEnvironment() {}

    /** Has slurmvis-display probe its screen the way that programs on an EGL desktop will draw. */
    public static Map<String, String> forProbe(List<EglDevice> devices) {
        Map<String, String> env = new HashMap<>(forEgl(devices));
        env.putAll(Map.of("SLURMVIS_GL_VENDOR", GLX_VENDOR, "SLURMVIS_WRAPPER", VIRTUALGL));
        return env;
    }

    static Map<String, String> forEgl(List<EglDevice> devices) {
        if (devices.isEmpty()) {
            return Map.of();
        }
        EglDevice first = devices.get(0);
        String index = Integer.toString(first.index());
        return Map.of(
                "SLURMVIS_EGL_DEVICES",
                        devices.stream().map(device -> "" + device.index()).collect(Collectors.joining(",")),
                // EGL has no variable of its own for this, so each toolkit has made one up.
                "EGL_DEVICE_ID", index,
                "VTK_DEFAULT_EGL_DEVICE_INDEX", index,
                "MUJOCO_EGL_DEVICE_ID", index,
                "VGL_DISPLAY", "egl" + first.usableIndex());
    }

    /** From release 6 on, ParaView would try one way after another and end up in software. */
    static Map<String, String> forVtk(Backend backend) {
        return Map.of(
                "VTK_DEFAULT_OPENGL_WINDOW", backend == Backend.EGL ? "vtkEGLRenderWindow" : "vtkXOpenGLRenderWindow");
    }

    /** Where the NVIDIA libraries do not load, Mesa would quietly take over. It refuses a driver that it lacks. */
    static Map<String, String> withoutSoftwareFallback() {
        return Map.of("GALLIUM_DRIVER", "no-software-rendering-in-a-gpu-session");
    }
}
