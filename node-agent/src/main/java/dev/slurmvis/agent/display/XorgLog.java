package dev.slurmvis.agent.display;

import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names the failure that an X server's error lines describe. */
public final class XorgLog {
    private record Symptom(String pattern, NodeReason reason, String advice) {}

    private static final String TRY_EGL = "Set display.backend to EGL, or ask an administrator to ";

    // Causes stand before their consequences: every one of these also ends in "no screens found".
    private static final List<Symptom> SYMPTOMS = List.of(
            new Symptom(
                    "Failed to load module \"(glxserver_)?nvidia\"|Failed to initialize the GLX module",
                    NodeReason.XorgDriverMissing,
                    "The NVIDIA driver's X modules (nvidia_drv.so, libglxserver_nvidia.so) are missing on this node. "
                            + TRY_EGL + "install them."),
            new Symptom(
                    "API mismatch|version mismatch",
                    NodeReason.DriverMismatch,
                    "This node's NVIDIA X driver and kernel module are of different releases. Ask an administrator to reboot it."),
            new Symptom(
                    "modesetting permission|drmSetMaster failed",
                    NodeReason.XorgModesetDenied,
                    "Another program controls this GPU's displays. " + TRY_EGL + "stop the node's display manager."),
            new Symptom(
                    "UseDisplayDevice",
                    NodeReason.XorgOptionRefused,
                    "This GPU does not accept the site's UseDisplayDevice option. Ask an administrator to remove it for this node."),
            new Symptom(
                    "Cannot open /dev/tty|Cannot open virtual console",
                    NodeReason.XorgNoConsole,
                    "The desktop image's X server wants a console. Ask an administrator for an image with Xorg 21.1.2 or newer."),
            new Symptom(
                    "No devices detected|Failed to initialize the NVIDIA (GPU|kernel module|graphics device)",
                    NodeReason.XorgNoDevice,
                    "The X server cannot drive the job's GPU. " + TRY_EGL
                            + "check this node's driver and runtime class."));

    private XorgLog() {}

    public static SessionFailure explain(String errors, boolean hadStarted) {
        List<String> lines = errors.lines()
                .map(line -> line.replaceFirst("^\\[[ 0-9.]+\\] *", "").strip())
                .filter(line -> line.length() > "(EE)".length())
                .toList();
        for (Symptom symptom : SYMPTOMS) {
            Optional<String> line = lines.stream()
                    .filter(Pattern.compile(symptom.pattern()).asPredicate())
                    .findFirst();
            if (line.isPresent()) {
                return new SessionFailure(symptom.reason(), symptom.advice() + " Xorg said: " + line.get());
            }
        }
        String said =
                lines.isEmpty() ? "" : " Xorg said: " + lines.stream().limit(3).collect(Collectors.joining(" "));
        return hadStarted
                ? new SessionFailure(
                        NodeReason.DisplayCrashed,
                        "The X server died. Raise spec.run to start again, and tell an administrator if it recurs."
                                + said)
                : new SessionFailure(
                        NodeReason.XorgFailed,
                        "The X server did not start. " + TRY_EGL + "read the job's output." + said);
    }
}
