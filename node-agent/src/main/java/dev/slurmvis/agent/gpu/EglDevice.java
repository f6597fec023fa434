package dev.slurmvis.agent.gpu;

import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One of EGL's devices.
 *
 * @param index its place in EGL's list, which is how most programs choose
 * @param usableIndex its place among those that initialise, which is how VirtualGL counts
 * @param uuid in NVML's spelling without the prefix; empty if the driver tells none
 * @param renderer unset if it could not draw
 */
public record EglDevice(
        int index, int usableIndex, String uuid, @Nullable Renderer renderer) {

    /** The device of each of the job's GPUs, by identity: EGL's order is no other tool's order. */
    public static List<EglDevice> choose(List<EglDevice> devices, List<String> deviceIds, List<String> allowedSoftware)
            throws SessionFailure {
        List<EglDevice> chosen = new ArrayList<>();
        for (String id : deviceIds) {
            EglDevice device = devices.stream()
                    .filter(each ->
                            !each.uuid.isEmpty() && id.toLowerCase(Locale.ROOT).endsWith("-" + each.uuid))
                    .findFirst()
                    .or(() -> devices.stream()
                            .filter(each -> each.renderer != null && each.renderer.isNamedIn(allowedSoftware))
                            .findFirst())
                    .orElseThrow(() -> missing(devices, id));
            if (device.renderer == null) {
                throw new SessionFailure(
                        NodeReason.RenderProbeFailed,
                        "EGL lists the GPU " + id
                                + ", but cannot draw on it. Ask an administrator to check this node's NVIDIA driver.");
            }
            device.renderer.requireGpu(allowedSoftware);
            chosen.add(device);
        }
        return chosen;
    }

    private static SessionFailure missing(List<EglDevice> devices, String id) {
        return devices.stream()
                        .anyMatch(each ->
                                each.renderer != null && each.renderer.version().contains("NVIDIA"))
                ? new SessionFailure(
                        NodeReason.EglDeviceMissing,
                        "None of EGL's " + devices.size() + " devices is the GPU " + id
                                + ". Set display.backend to Xorg, or ask an administrator to update this node's NVIDIA driver.")
                : new SessionFailure(
                        NodeReason.EglDriverMissing,
                        "EGL has no NVIDIA device on this node. Ask an administrator to install libEGL_nvidia.so.0 and its 10_nvidia.json, which compute-only driver packages lack.");
    }
}
