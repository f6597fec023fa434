package dev.slurmvis.agent.display;

import dev.slurmvis.agent.config.Rendering;
import dev.slurmvis.agent.gpu.Gpu;
import dev.slurmvis.api.Resolution;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes the xorg.conf of one session: a screen on each of its GPUs, and on nothing else. */
public final class XorgConfig {
    public static final String SOFTWARE_DRIVER = "dummy";

    private static final Map<String, String> NVIDIA_OPTIONS = Map.of(
            // No monitor is plugged in.
            "AllowEmptyInitialConfiguration", "true",
            "ProbeAllGpus", "false",
            // A sleeping or absent display would hold the driver to one frame a second.
            "HardDPMS", "false",
            "LimitFrameRateWhenHeadless", "false",
            "ConnectToAcpid", "false",
            "SidebandSocketPath", "/tmp");

    private XorgConfig() {}

    /** With no GPU, this is a software screen. */
    public static String render(List<Gpu> gpus, Resolution size, Rendering rendering) {
        StringBuilder text = new StringBuilder("Section \"Files\"\n");
        modulePaths(rendering)
                .forEach(
                        path -> text.append("  ModulePath ").append(quote(path)).append('\n'));
        text.append("""
                EndSection
                Section "ServerFlags"
                  Option "AutoAddGPU" "false"
                  Option "AutoAddDevices" "false"
                  Option "AllowMouseOpenFail" "true"
                  Option "DontVTSwitch" "true"
                  Option "DontZap" "true"
                  Option "BlankTime" "0"
                  Option "StandbyTime" "0"
                  Option "SuspendTime" "0"
                  Option "OffTime" "0"
                EndSection
                Section "ServerLayout"
                  Identifier "session"
                  Option "AllowNVIDIAGPUScreens" "false"
                  Option "AllowExternalGpus" "true"
                """);
        int screens = Math.max(1, gpus.size());
        for (int i = 0; i < screens; i++) {
            text.append(
                    "  Screen %d \"screen%d\"%s\n".formatted(i, i, i == 0 ? "" : " RightOf \"screen" + (i - 1) + "\""));
        }
        text.append("EndSection\n");
        for (int i = 0; i < screens; i++) {
            text.append(
                    gpus.isEmpty()
                            ? screen(i, SOFTWARE_DRIVER, null, Map.of(), size)
                            : screen(i, rendering.xorgDriver(), gpus.get(i), rendering.xorgOptions(), size));
        }
        return text.toString();
    }

    /** The runtime mounts the driver's modules at the paths that they have on the host, whatever its distribution. */
    public static List<String> modulePaths(Rendering rendering) {
        List<String> paths = new ArrayList<>(rendering.xorgModulePaths());
        List<String> libraries =
                List.of("/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64", "/usr/lib");
        for (String folder : List.of("/nvidia/xorg", "/nvidia/current", "/xorg/modules/updates", "/xorg/modules")) {
            libraries.forEach(library -> paths.add(library + folder));
        }
        return paths;
    }

    private static String screen(
            int number, String driver, @Nullable Gpu gpu, Map<String, String> overrides, Resolution size) {
        StringBuilder device = new StringBuilder();
        String monitor = "";
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (gpu != null) {
            device.append("  BusID ").append(quote(gpu.address().xorgBusId())).append('\n');
        }
        if (driver.equals(SOFTWARE_DRIVER)) {
            // Enough for the largest resolution; only what is drawn on takes memory.
            device.append("  VideoRam ")
                    .append(Resolution.MAX_SIDE * Resolution.MAX_SIDE * 4 / 1024 * 2)
                    .append('\n');
            monitor = softwareMonitor(size);
            // Without this the output ignores the monitor's mode, and the server starts at another size.
            options.put("Monitor-DUMMY0", "monitor" + number);
        } else if (driver.equals("nvidia")) {
            options.putAll(NVIDIA_OPTIONS);
        }
        options.putAll(overrides);
        options.values().removeIf(String::isEmpty);
        options.forEach((name, value) -> device.append("  Option %s %s\n".formatted(quote(name), quote(value))));
        return """
                Section "Device"
                  Identifier "gpu%1$d"
                  Driver %2$s
                %3$sEndSection
                Section "Monitor"
                  Identifier "monitor%1$d"
                  Option "DPMS" "false"
                %4$sEndSection
                Section "Screen"
                  Identifier "screen%1$d"
                  Device "gpu%1$d"
                  Monitor "monitor%1$d"
                  DefaultDepth 24
                  SubSection "Display"
                    Depth 24
                    Virtual %5$d %6$d
                  EndSubSection
                EndSection
                """.formatted(number, quote(driver), device, monitor, size.width(), size.height());
    }

    /** The dummy driver ignores Virtual unless it has a mode of that size. Nothing scans it out, so any timing does. */
    private static String softwareMonitor(Resolution size) {
        int w = size.width();
        int h = size.height();
        return """
                  HorizSync 1-1000
                  VertRefresh 0.1-1000
                  Modeline "%1$s" %2$d %3$d %4$d %5$d %6$d %7$d %8$d %9$d %10$d
                  Option "PreferredMode" "%1$s"
                """.formatted(
                size, Math.min(300, (w + 80) * (h + 20) / 16_000), w, w + 8, w + 40, w + 80, h, h + 3, h + 10, h + 20);
    }

    /** The format has no escapes. */
    private static String quote(String text) {
        if (text.chars().anyMatch(c -> c == '"' || Character.isISOControl(c))) {
            throw new IllegalArgumentException("xorg.conf cannot hold a quote or a control character: " + text);
        }
        return '"' + text + '"';
    }
}
