package dev.slurmvis.agent.launch;

import dev.slurmvis.agent.gpu.Allocation;
import dev.slurmvis.agent.state.Progress;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.agent.state.RunRecord;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What slurmvis-task reads on each node: a line for each GPU, with the cores near it and the variables that select it. */
public final class TaskTable {
    private TaskTable() {}

    public static String render(RunRecord run, Progress progress, RunFolder folder) {
        Allocation allocation = progress.gpus();
        List<String> ids = allocation.deviceIds();
        List<String> displays = displays(run, progress);
        StringBuilder table = new StringBuilder();
        for (int i = 0; i < Math.max(1, ids.size()); i++) {
            Map<String, String> env =
                    new TreeMap<>(Map.of("XDG_RUNTIME_DIR", folder.runtime().toString()));
            if (progress.display != null) {
                env.put("DISPLAY", progress.eglDevices == null ? displays.get(i % displays.size()) : progress.display);
                env.put("XAUTHORITY", folder.xauthority().toString());
            }
            if (progress.eglDevices != null) {
                env.putAll(GraphicsEnvironment.forEgl(List.of(progress.eglDevices.get(i))));
            }
            List<Integer> cores = ids.isEmpty() ? List.of() : allocation.coresNear(ids.get(i));
            table.append(ids.isEmpty() ? "-" : ids.get(i));
            table.append(' ')
                    .append(
                            cores.isEmpty()
                                    ? "-"
                                    : cores.stream().map(String::valueOf).collect(Collectors.joining(",")));
            env.forEach(
                    (name, value) -> table.append(' ').append(name).append('=').append(value));
            table.append('\n');
        }
        return table.toString();
    }

    /** How ParaView's {@code --displays} names each GPU: by X screen, or by EGL index. */
    static List<String> displays(RunRecord run, Progress progress) {
        if (progress.eglDevices != null) {
            return progress.eglDevices.stream()
                    .map(device -> Integer.toString(device.index()))
                    .toList();
        }
        return IntStream.range(
                        0, run.hasDisplay() ? Math.max(1, progress.gpus().gpus().size()) : 0)
                .mapToObj(screen -> progress.display + "." + screen)
                .toList();
    }
}
