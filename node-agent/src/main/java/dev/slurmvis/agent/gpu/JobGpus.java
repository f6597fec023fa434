package dev.slurmvis.agent.gpu;

import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.host.Cgroups;
import dev.slurmvis.agent.host.Child;
import dev.slurmvis.agent.host.HostFiles;
import dev.slurmvis.agent.host.ProcFs;
import dev.slurmvis.agent.host.Programs;
import dev.slurmvis.api.Plan;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Looks at the node from inside a job's cgroups, to learn which GPUs are the job's. */
public final class JobGpus {
    private static final Pattern DEVICE = Pattern.compile("nvidia(\\d{1,3})");
    private static final Duration PROBE_LIMIT = Duration.ofSeconds(60);

    private final ProcFs proc;
    private final Cgroups cgroups;
    private final Nvml nvml;

    public JobGpus(ProcFs proc, Cgroups cgroups, Nvml nvml) {
        this.proc = proc;
        this.cgroups = cgroups;
        this.nvml = nvml;
    }

    public Allocation allocation(int jobPid, Plan plan) throws IOException, SessionFailure {
        if (plan.slurm().gpusPerNode() == 0) {
            return Allocation.NONE;
        }
        return Allocation.of(
                openMinors(jobPid),
                Grant.of(plan.slurm(), proc.environment(jobPid)),
                nvml.inventory(),
                plan.display().backend());
    }

    /** EGL's devices as the job sees them: drivers leave out the ones that its cgroup denies. */
    public List<EglDevice> eglDevices(int jobPid) throws IOException, SessionFailure {
        return EglProbe.devices(Child.probe(EglProbe.command(), cgroups, jobPid, PROBE_LIMIT));
    }

    private List<Integer> openMinors(int jobPid) throws IOException {
        List<Integer> minors = new ArrayList<>();
        List<String> command =
                new ArrayList<>(List.of(Programs.BUNDLED.resolve(Programs.GATE).toString(), "probe"));
        for (Path device : HostFiles.list(proc.onHost("/dev"))) {
            Matcher name = DEVICE.matcher(device.getFileName().toString());
            if (name.matches()) {
                minors.add(Integer.valueOf(name.group(1)));
                command.add(device.toString());
            }
        }
        Child.Result result = Child.probe(command, cgroups, jobPid, PROBE_LIMIT);
        List<String> errors = result.output().lines().toList();
        if (result.exitCode() != 0 || errors.size() != minors.size()) {
            throw new IOException("the device probe failed: " + result);
        }
        return IntStream.range(0, minors.size())
                .filter(i -> errors.get(i).equals("0"))
                .mapToObj(minors::get)
                .toList();
    }
}
