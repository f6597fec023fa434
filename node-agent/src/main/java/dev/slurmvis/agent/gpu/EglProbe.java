package dev.slurmvis.agent.gpu;

import static java.util.Objects.requireNonNull;

import com.sun.jna.Function;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.PointerByReference;
import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.host.Child;
import dev.slurmvis.api.Texts;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Draws a pixel on each EGL device. It is a program of its own, because a driver may crash or hang at this. */
public final class EglProbe {
    private static final String MARK = "egl-device";
    private static final int MAX_DEVICES = 128;

    private static final int NONE = 0x3038;
    private static final int PLATFORM_DEVICE = 0x313F;
    private static final int DEVICE_UUID = 0x335C;
    private static final int OPENGL_API = 0x30A2;
    // EGL_SURFACE_TYPE: pbuffer, EGL_RENDERABLE_TYPE: OpenGL, EGL_GREEN_SIZE: 8.
    private static final int[] CONFIG = {0x3033, 0x1, 0x3040, 0x8, 0x3023, 8, NONE};
    // EGL_WIDTH and EGL_HEIGHT.
    private static final int[] ONE_PIXEL = {0x3057, 1, 0x3056, 1, NONE};

    private static final int GL_RENDERER = 0x1F01;
    private static final int GL_VERSION = 0x1F02;
    private static final int GL_COLOR_BUFFER_BIT = 0x4000;
    private static final int GL_RGBA = 0x1908;
    private static final int GL_UNSIGNED_BYTE = 0x1401;

    private interface Egl extends Library {
        @Nullable
        Pointer eglGetProcAddress(String name);
    }

    private final Egl egl = Native.load("libEGL.so.1", Egl.class);

    private EglProbe() {}

    public static List<String> command() {
        return Child.java(EglProbe.class, "-Xmx16m");
    }

    /** Reads what the probe printed, among whatever the drivers did. */
    public static List<EglDevice> devices(Child.Result result) throws SessionFailure {
        if (result.exitCode() != 0) {
            throw new SessionFailure(
                    NodeReason.RenderProbeFailed,
                    "Listing this node's EGL devices ended with code %d: %s. Set display.backend to Xorg, or ask an administrator to update the NVIDIA driver."
                            .formatted(
                                    result.exitCode(),
                                    Texts.head(result.output().strip(), 400)));
        }
        return result.output()
                .lines()
                .map(line -> line.split("\t", -1))
                .filter(field -> field.length == 6 && field[0].equals(MARK))
                .map(field -> new EglDevice(
                        Integer.parseInt(field[1]),
                        Integer.parseInt(field[2]),
                        field[3],
                        field[4].isEmpty() ? null : new Renderer(field[4], field[5])))
                .toList();
    }

    public static void main(String[] args) throws IOException {
        // By the time the byte arrives, the agent has moved this process into the job's cgroups.
        if (System.in.read() >= 0) {
            new EglProbe().report();
        }
    }

    private void report() {
        Pointer[] devices = new Pointer[MAX_DEVICES];
        IntByReference count = new IntByReference();
        if (!succeeds("eglQueryDevicesEXT", devices.length, devices, count)) {
            return;
        }
        for (int index = 0, usable = 0; index < count.getValue(); index++) {
            Pointer display = function("eglGetPlatformDisplayEXT")
                    .invokePointer(new Object[] {PLATFORM_DEVICE, devices[index], new int[] {NONE}});
            boolean initialised =
                    display != null && succeeds("eglInitialize", display, new IntByReference(), new IntByReference());
            String renderer = initialised && draws(display) ? text(GL_RENDERER) + "\t" + text(GL_VERSION) : "\t";
            System.out.println(
                    "\n" + MARK + "\t" + index + "\t" + usable + "\t" + uuid(devices[index]) + "\t" + renderer);
            usable += initialised ? 1 : 0;
        }
    }

    private String uuid(Pointer device) {
        byte[] bytes = new byte[16];
        if (!succeeds("eglQueryDeviceBinaryEXT", device, DEVICE_UUID, bytes.length, bytes, new IntByReference())) {
            return "";
        }
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        return new UUID(halves.getLong(), halves.getLong()).toString();
    }

    private boolean draws(Pointer display) {
        PointerByReference config = new PointerByReference();
        if (!succeeds("eglBindAPI", OPENGL_API)
                || !succeeds("eglChooseConfig", display, CONFIG, config, 1, new IntByReference())
                || config.getValue() == null) {
            return false;
        }
        Pointer surface =
                function("eglCreatePbufferSurface").invokePointer(new Object[] {display, config.getValue(), ONE_PIXEL});
        Pointer context = function("eglCreateContext")
                .invokePointer(new Object[] {display, config.getValue(), Pointer.NULL, new int[] {NONE}});
        if (surface == null || context == null || !succeeds("eglMakeCurrent", display, surface, surface, context)) {
            return false;
        }
        byte[] pixel = new byte[4];
        function("glClearColor").invokeVoid(new Object[] {0f, 1f, 0f, 1f});
        function("glClear").invokeVoid(new Object[] {GL_COLOR_BUFFER_BIT});
        function("glReadPixels").invokeVoid(new Object[] {0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel});
        return pixel[0] == 0 && pixel[1] == (byte) 0xff;
    }

    private String text(int name) {
        return function("glGetString").invokeString(new Object[] {name}, false);
    }

    /** An extension that no driver offers counts as a call that failed. */
    private boolean succeeds(String name, Object... arguments) {
        return egl.eglGetProcAddress(name) != null && function(name).invokeInt(arguments) != 0;
    }

    private Function function(String name) {
        return Function.getFunction(requireNonNull(egl.eglGetProcAddress(name), name));
    }
}
