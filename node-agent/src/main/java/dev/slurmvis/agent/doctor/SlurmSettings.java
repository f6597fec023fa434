package dev.slurmvis.agent.doctor;

import dev.slurmvis.api.NodeFitness;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The settings of Slurm on which adoption rests. */
record SlurmSettings(Map<String, String> values) {
    private static final Pattern LINE = Pattern.compile("^(\\w+) +=[ \\t]*(.*?) *$", Pattern.MULTILINE);

    private record Need(String setting, String value, boolean error, String file, String otherwise) {}

    private static final List<Need> NEEDS = List.of(
            new Need(
                    "ProctrackType", "proctrack/cgroup", true, "slurm.conf", "Slurm cannot end a session's containers"),
            new Need("TaskPlugin", "cgroup", true, "slurm.conf", "Slurm confines no job"),
            new Need("ConstrainDevices", "yes", true, "cgroup.conf", "a job's GPUs cannot be told from the others"),
            new Need("ConstrainCores", "yes", false, "cgroup.conf", "a session can use other jobs' CPUs"),
            new Need(
                    "ConstrainRAMSpace",
                    "yes",
                    false,
                    "cgroup.conf",
                    "a session can use more memory than it asked for"),
            new Need(
                    "JobAcctGatherType",
                    "jobacct_gather/cgroup",
                    false,
                    "slurm.conf",
                    "sstat and sacct do not count a session's containers"));

    /** Reads the output of {@code scontrol show config}. */
    static SlurmSettings parse(String config) {
        Map<String, String> values = new TreeMap<>();
        LINE.matcher(config)
                .results()
                .filter(line -> line.group(1).equals(NodeFitness.ENFORCEMENT)
                        || NEEDS.stream().anyMatch(need -> need.setting().equals(line.group(1))))
                .forEach(line -> values.put(line.group(1), line.group(2)));
        return new SlurmSettings(values);
    }

    List<NodeFitness.Finding> findings() {
        return NEEDS.stream()
                .filter(need -> !values.getOrDefault(need.setting(), "")
                        .toLowerCase(Locale.ROOT)
                        .contains(need.value()))
                .map(need -> new NodeFitness.Finding(
                        need.error(),
                        "%s is %s, so %s. Set it to %s in %s."
                                .formatted(
                                        need.setting(),
                                        values.getOrDefault(need.setting(), "unset"),
                                        need.otherwise(),
                                        need.setting().equals("TaskPlugin")
                                                ? "task/cgroup,task/affinity"
                                                : need.value(),
                                        need.file())))
                .toList();
    }
}
