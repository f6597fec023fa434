package dev.slurmvis.agent.run;

import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.host.Programs;
import dev.slurmvis.agent.launch.Commands;
import dev.slurmvis.agent.pod.PodTrouble;
import dev.slurmvis.agent.state.Progress;
import dev.slurmvis.agent.state.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Makes sure that the first process of the app's container is the gate. The runtime follows an image's symbolic links
 * when it mounts, so an image can steer a folder of the user's onto the gate's path, and its own program would then run
 * outside the job. What runs there proves nothing, since that program could go on to start the real gate. The mounts do.
 */
final class GateCheck {
    private static final Path GATE = Commands.PROGRAMS_IN_POD.resolve(Programs.GATE);
    private static final List<String> ON_THE_WAY = List.of("/", "/dev", Commands.PROGRAMS_IN_POD.toString());

    private final RunContext run;
    private boolean done;

    GateCheck(RunContext run) {
        this.run = run;
    }

    /** Goes by the kubelet's word that the container runs, since a false gate need never call. */
    void look() throws IOException {
        String container = done
                ? null
                : run.pod().flatMap(pod -> PodTrouble.runningId(pod, Role.APP)).orElse(null);
        if (container == null) {
            return;
        }
        List<Integer> inside = run.around().proc().inCgroup(container);
        try {
            for (int pid : inside) {
                require(run.around().proc().read(pid, "mountinfo"));
            }
        } catch (SessionFailure failure) {
            // Even if the session has been called ready. The rest of the container goes with its first process.
            inside.forEach(pid -> ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly));
            run.progress().verdict = Progress.Verdict.of(failure);
            run.save();
        }
        done = true;
    }

    /** Takes the mountinfo of a process in the container. One that is on its way out has none. */
    static void require(String mountInfo) throws SessionFailure {
        List<String> mounts = mountInfo
                .lines()
                .map(line -> line.split(" ", 6)[4])
                .filter(point -> GATE.startsWith(point))
                .sorted()
                .toList();
        if (!mountInfo.isEmpty() && !mounts.equals(ON_THE_WAY)) {
            throw new SessionFailure(
                    NodeReason.ImageDivertsMounts,
                    "The image has a symbolic link or a volume that puts something else in the place of %s, so it cannot be held inside the job. Use an image without it."
                            .formatted(Commands.PROGRAMS_IN_POD));
        }
    }
}
