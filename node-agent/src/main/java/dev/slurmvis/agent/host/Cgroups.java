package dev.slurmvis.agent.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Moves processes into the cgroups of a job, on cgroup v1 and v2 alike. */
public final class Cgroups {
    // Slurm 26.05 names a job's v2 folder by a bare SLUID, so only the step's folder is common to all releases.
    private static final Pattern SLURM_STEP = Pattern.compile("/step_[^/]+(/|$)");
    private static final String UNIFIED = "";

    private final ProcFs proc;
    private final Path mount;

    public Cgroups(ProcFs proc, Path mount) {
        this.proc = proc;
        this.mount = mount;
    }

    /** The path of a process in each hierarchy, by the hierarchy's first controller. */
    public Map<String, String> of(int pid) throws IOException {
        Map<String, String> paths = new TreeMap<>();
        proc.read(pid, "cgroup")
                .lines()
                .map(line -> line.split(":", 3))
                .forEach(field -> paths.put(field[1].replaceFirst(",.*", "").replace("name=", ""), field[2]));
        return paths;
    }

    public boolean isV2() {
        return Files.exists(mount.resolve("cgroup.controllers"));
    }

    /** Whether Slurm finds and kills the job's processes by cgroup. Otherwise it would never see an adopted one. */
    public boolean isTrackedBySlurm(int pid) throws IOException {
        return SLURM_STEP.matcher(of(pid).getOrDefault(tracking(), "")).find();
    }

    public boolean isFrozen(int pid) throws IOException {
        Path folder = folder(tracking(), of(pid).getOrDefault(tracking(), "/"));
        return isV2()
                ? Files.readString(folder.resolve("cgroup.events")).contains("frozen 1")
                : !Files.readString(folder.resolve("freezer.state")).startsWith("THAWED");
    }

    /** Puts a process wherever the job's own process is, and has the kernel confirm it. */
    public void join(int pid, int jobPid) throws IOException {
        Map<String, String> wanted = of(jobPid);
        // A hierarchy that is not mounted here has no say, unless Slurm uses it.
        wanted.entrySet()
                .removeIf(entry -> !Files.isDirectory(folder(entry.getKey(), "/"))
                        && !entry.getValue().contains("slurm"));
        Map<String, String> before = of(pid);
        for (Map.Entry<String, String> entry : wanted.entrySet()) {
            if (!entry.getValue().equals(before.get(entry.getKey()))) {
                Files.writeString(
                        folder(entry.getKey(), entry.getValue()).resolve("cgroup.procs"),
                        Integer.toString(pid),
                        StandardOpenOption.WRITE);
            }
        }
        Map<String, String> after = of(pid);
        if (!after.entrySet().containsAll(wanted.entrySet())) {
            throw new IOException("process " + pid + " is in " + after + ", not in " + wanted);
        }
    }

    private String tracking() {
        return isV2() ? UNIFIED : "freezer";
    }

    private Path folder(String hierarchy, String path) {
        String name = hierarchy.equals(UNIFIED) && !isV2() ? "unified" : hierarchy;
        return mount.resolve(name).resolve(path.substring(1));
    }
}
