package dev.slurmvis.agent.doctor;

import dev.slurmvis.agent.config.Rendering;
import dev.slurmvis.agent.display.XorgConfig;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.gpu.Allocation;
import dev.slurmvis.agent.gpu.Gpu;
import dev.slurmvis.agent.gpu.Grant;
import dev.slurmvis.agent.gpu.Inventory;
import dev.slurmvis.agent.gpu.Nvml;
import dev.slurmvis.agent.host.Child;
import dev.slurmvis.agent.host.ProcFs;
import dev.slurmvis.agent.run.Surroundings;
import dev.slurmvis.api.Backend;
import dev.slurmvis.api.NodeFitness;
import dev.slurmvis.api.NodeFitness.Finding;
import dev.slurmvis.api.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Examines the node. It draws nothing, since the GPUs may be other people's just now. */
public record Examination(Surroundings around, Nvml nvml) {
    private static final Duration SCONTROL_LIMIT = Duration.ofSeconds(30);

    NodeFitness perform() throws IOException {
        List<Finding> findings = new ArrayList<>();
        Inventory inventory = examineGpus(findings);
        examineDriverFiles(findings);
        SlurmSettings slurm = examineSlurm(findings);
        for (String path : Stream.concat(
                        around.config().pods().mounts().stream(), around.config().pods().readOnlyMounts().stream())
                .toList()) {
            if (!Files.exists(around.proc().onHost(path), LinkOption.NOFOLLOW_LINKS)) {
                findings.add(
                        new Finding(
                                true,
                                path
                                        + " does not exist, so no app with an image can start. Mount it, or take it out of the chart's sessions.mounts."));
            }
        }
        if (!around.pods().supportsStrictGroups()) {
            findings.add(
                    new Finding(
                            false,
                            "The container runtime merges an image's /etc/group, so an image that adds its user to a group is refused. containerd 2.0 and CRI-O 1.31 can ignore that file."));
        }
        return new NodeFitness(
                around.node().name(),
                around.node().host(),
                around.clock().instant(),
                inventory == null ? null : inventory.driverVersion(),
                inventory == null
                        ? List.of()
                        : inventory.gpus().stream()
                                .map(gpu -> new NodeFitness.Gpu(
                                        gpu.uuid(),
                                        gpu.pciBusId(),
                                        gpu.minor(),
                                        gpu.model(),
                                        gpu.computeOnly(),
                                        gpu.mig()))
                                .toList(),
                around.config().pods().runtimeClassName(),
                around.cgroups().isV2() ? 2 : 1,
                slurm.values(),
                findings);
    }

    private @Nullable Inventory examineGpus(List<Finding> findings) {
        Inventory inventory;
        try {
            inventory = nvml.inventory();
        } catch (SessionFailure failure) {
            findings.add(new Finding(true, failure.message()));
            return null;
        }
        inventory.unreadable().forEach(failure -> findings.add(new Finding(true, failure.message())));
        for (Gpu gpu : inventory.gpus()) {
            try {
                Allocation.usable(gpu, Grant.WHOLE_GPU, Backend.EGL);
            } catch (SessionFailure failure) {
                findings.add(new Finding(!gpu.mig(), failure.message()));
            }
        }
        return inventory;
    }

    /** The runtime gives the agent the same driver files as it gives a session. */
    private void examineDriverFiles(List<Finding> findings) {
        Rendering rendering = around.rendering();
        if (!rendering.xorgDriver().equals("nvidia")) {
            return;
        }
        boolean xorg = XorgConfig.modulePaths(rendering).stream()
                .anyMatch(folder -> Files.exists(Path.of(folder, "nvidia_drv.so"))
                        || Files.exists(Path.of(folder, "drivers/nvidia_drv.so")));
        boolean egl = Files.exists(Path.of("/usr/share/glvnd/egl_vendor.d/10_nvidia.json"));
        if (!xorg) {
            findings.add(
                    new Finding(
                            !egl,
                            "Containers get no nvidia_drv.so, so the Xorg backend cannot work. Install the driver's X modules, name their folder in the chart's rendering.xorgModulePaths, or make EGL the default backend."));
        }
        if (!egl) {
            findings.add(
                    new Finding(
                            !xorg,
                            "Containers get no 10_nvidia.json, so the EGL backend cannot work. Install the driver's graphics libraries."));
        }
    }

    /** Asks Slurm itself, which knows about includes and configless nodes, with the scontrol beside the running slurmd. */
    private SlurmSettings examineSlurm(List<Finding> findings) throws IOException {
        ProcFs proc = around.proc();
        // After a reconfigure, Debian's goes by the name of its file.
        Integer slurmd = proc.findDaemon("slurmd(-wlm.*)?").orElse(null);
        if (slurmd == null) {
            findings.add(new Finding(
                    true, "No slurmd runs on this node. Start it, or take the agent's label off the node."));
            return new SlurmSettings(Map.of());
        }
        Path scontrol = Files.readSymbolicLink(proc.file(slurmd, "exe"))
                .resolveSibling("../bin/scontrol")
                .normalize();
        Map<String, String> environment = proc.environment(slurmd);
        environment.keySet().retainAll(Set.of("SLURM_CONF"));
        Child.Result result = new Child(
                        List.of("chroot", proc.onHost("/").toString(), scontrol.toString(), "show", "config"),
                        environment)
                .finish(SCONTROL_LIMIT);
        SlurmSettings settings = SlurmSettings.parse(result.output());
        if (result.exitCode() == 0) {
            findings.addAll(settings.findings());
        } else {
            findings.add(new Finding(
                    false,
                    "Slurm's settings could not be checked. `scontrol show config` said: "
                            + Texts.head(result.output().strip(), 300)));
        }
        return settings;
    }
}
