package dev.slurmvis.agent.doctor;

import static java.util.Objects.requireNonNull;

import dev.slurmvis.agent.config.Rendering;
import dev.slurmvis.agent.display.ScreenProbe;
import dev.slurmvis.agent.display.Xauthority;
import dev.slurmvis.agent.display.XorgConfig;
import dev.slurmvis.agent.display.XorgLog;
import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.gpu.Allocation;
import dev.slurmvis.agent.gpu.EglDevice;
import dev.slurmvis.agent.gpu.EglProbe;
import dev.slurmvis.agent.gpu.Gpu;
import dev.slurmvis.agent.gpu.Grant;
import dev.slurmvis.agent.gpu.Inventory;
import dev.slurmvis.agent.gpu.Nvml;
import dev.slurmvis.agent.host.Child;
import dev.slurmvis.agent.host.HostFiles;
import dev.slurmvis.agent.launch.GraphicsEnvironment;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.api.Backend;
import dev.slurmvis.api.Resolution;
import dev.slurmvis.daemon.ConfigFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tries the NVML binding and both backends on each GPU of a machine. It needs neither Kubernetes nor Slurm. */
public final class GpuCheck {
    private static final Duration LIMIT = Duration.ofSeconds(90);
    private static final Resolution SIZE = new Resolution(1920, 1080);

    private final Path displayScript;
    private final Rendering rendering;
    private boolean failed;

    private interface Trial {
        String perform() throws IOException, SessionFailure;
    }

    private GpuCheck(Path displayScript, Rendering rendering) {
        this.displayScript = displayScript;
        this.rendering = rendering;
    }

    /** Takes the desktop image's slurmvis-display, then optionally a file with the chart's {@code rendering} values. */
    public static void main(String[] args) throws IOException {
        Rendering rendering = args.length > 1
                ? ConfigFile.read(Path.of(args[1]), Rendering.class)
                : new Rendering("nvidia", Map.of(), List.of(), List.of(), Map.of());
        GpuCheck check = new GpuCheck(Path.of(args[0]), rendering);
        List<Gpu> gpus = new ArrayList<>();
        check.report("NVML", () -> {
            Inventory inventory = new Nvml().inventory();
            gpus.addAll(inventory.gpus());
            if (!inventory.unreadable().isEmpty()) {
                throw inventory.unreadable().get(0);
            }
            if (gpus.isEmpty()) {
                throw new SessionFailure(NodeReason.GpuMissing, "The driver lists no GPU.");
            }
            return "driver " + inventory.driverVersion() + ", " + gpus.size() + " GPUs";
        });
        gpus.forEach(check::examine);
        System.exit(check.failed ? 1 : 0);
    }

    private void examine(Gpu gpu) {
        System.out.printf("%n%s  %s  /dev/nvidia%d  %s%n", gpu.uuid(), gpu.pciBusId(), gpu.minor(), gpu.model());
        report("Xorg", () -> desktop(List.of(Allocation.usable(gpu, Grant.WHOLE_GPU, Backend.Xorg)), Map.of()));
        report("EGL, headless", () -> {
            EglDevice device = eglDevice(gpu);
            return "device " + device.index() + ", "
                    + requireNonNull(device.renderer()).describe();
        });
        report("EGL, desktop", () -> desktop(List.of(), GraphicsEnvironment.forProbe(List.of(eglDevice(gpu)))));
    }

    private EglDevice eglDevice(Gpu gpu) throws IOException, SessionFailure {
        Allocation.usable(gpu, Grant.WHOLE_GPU, Backend.EGL);
        List<EglDevice> devices =
                EglProbe.devices(new Child(EglProbe.command()).release().finish(LIMIT));
        return EglDevice.choose(devices, List.of(gpu.uuid()), rendering.allowedSoftwareRenderers())
                .get(0);
    }

    /** Runs the display as a session does, and stops it when it has answered. */
    private String desktop(List<Gpu> screens, Map<String, String> offload) throws IOException, SessionFailure {
        Path path = Files.createTempDirectory("slurmvis-gpu-check");
        try {
            RunFolder folder = new RunFolder(path, path);
            folder.writeXorgConfig(XorgConfig.render(screens, SIZE, rendering));
            Files.write(folder.xauthority(), Xauthority.create());
            Map<String, String> environment = new HashMap<>(offload);
            environment.putAll(Map.of(
                    "SLURMVIS_RUN",
                    path.toString(),
                    "XDG_RUNTIME_DIR",
                    path.toString(),
                    "XAUTHORITY",
                    folder.xauthority().toString(),
                    "SLURMVIS_RESOLUTION",
                    SIZE.toString(),
                    "SLURMVIS_SCREENS",
                    "1"));
            Child.Result result =
                    new Child(List.of("bash", displayScript.toString(), "--probe"), environment).finish(LIMIT);
            if (result.exitCode() != 0) {
                throw XorgLog.explain(result.output(), false);
            }
            return ScreenProbe.judge(
                            folder.read(RunFolder.Report.RENDERER).stripTrailing(),
                            true,
                            rendering.allowedSoftwareRenderers())
                    .describe();
        } finally {
            HostFiles.removeTree(path);
        }
    }

    private void report(String what, Trial trial) {
        String result;
        try {
            result = "ok      " + trial.perform();
        } catch (SessionFailure failure) {
            result = "FAILED  " + failure.reason() + ": " + failure.message();
        } catch (IOException e) {
            result = "FAILED  " + e;
        }
        failed |= !result.startsWith("ok");
        System.out.printf("%-14s %s%n", what, result);
    }
}
