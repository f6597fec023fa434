package dev.slurmvis.operator.slurm;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmvis.api.Dependency;
import dev.slurmvis.api.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A job to submit. One body serves every API version from v0.0.40 on.
 *
 * @param after the Slurm jobs that it waits for
 */
public record JobRequest(JobMark mark, String user, String home, Plan plan, List<Dependency> after) {
    private static final String LOG_SUFFIX = "-%j.log";

    public Plan.Slurm slurm() {
        return plan.slurm();
    }

    public JobRequest after(List<Dependency> jobs) {
        return new JobRequest(mark, user, home, plan, jobs);
    }

    /** The output file, with {@code %j} for the id that the job does not have yet. Slurm creates its folder. */
    public String output() {
        return outputUnder(home);
    }

    /** Puts the job's id into what {@link #output} gave. */
    public static String outputOf(String output, long id) {
        return output.replaceFirst(Pattern.quote(LOG_SUFFIX) + "$", "-" + id + ".log");
    }

    ObjectNode toJson(JobScript script) {
        Plan.Slurm slurm = plan.slurm();
        Plan.Tasks tasks = plan.tasks();
        ObjectNode job = JsonNodeFactory.instance
                .objectNode()
                .put("name", mark.name())
                .put("comment", mark.comment())
                .put("script", script.render(mark, slurm.nodes()))
                .put("current_working_directory", home)
                .put("standard_output", outputUnder(home.replace("%", "%%")))
                .put("time_limit", slurm.timeLimitMinutes())
                .put("minimum_nodes", slurm.nodes())
                .put("maximum_nodes", slurm.nodes())
                .put("tasks", slurm.nodes() * tasks.perNode())
                .put("tasks_per_node", tasks.perNode())
                .put("cpus_per_task", slurm.cpusPerTask())
                .put("memory_per_node", slurm.memoryMiB())
                .put("requeue", slurm.requeue());
        job.putArray("environment").add("PATH=" + script.path());
        // A requeued job keeps its id, and so its file.
        job.putArray("open_mode").add("APPEND");
        Optional.ofNullable(slurm.partition()).ifPresent(name -> job.put("partition", name));
        Optional.ofNullable(slurm.account()).ifPresent(name -> job.put("account", name));
        Optional.ofNullable(slurm.qos()).ifPresent(name -> job.put("qos", name));
        Optional.ofNullable(slurm.reservation()).ifPresent(name -> job.put("reservation", name));
        Optional.ofNullable(slurm.constraint()).ifPresent(features -> job.put("constraints", features));
        Optional.ofNullable(slurm.nodeList())
                .ifPresent(nodes -> job.putArray("required_nodes").add(nodes));
        Optional.ofNullable(slurm.exclude())
                .ifPresent(nodes -> job.putArray("excluded_nodes").add(nodes));
        if (slurm.exclusive()) {
            job.putArray("shared").add("none");
        }
        Optional.ofNullable(tasks.perSocket()).ifPresent(count -> job.put("tasks_per_socket", count));
        List<String> resources = new ArrayList<>();
        if (slurm.gpusPerNode() > 0) {
            resources.add("gres/gpu:" + (slurm.gpuType() == null ? "" : slurm.gpuType() + ":") + slurm.gpusPerNode());
        }
        if (tasks.nicsPerNode() > 0) {
            resources.add("gres/nic:" + tasks.nicsPerNode());
        }
        if (!resources.isEmpty()) {
            job.put("tres_per_node", String.join(",", resources));
        }
        if (tasks.bindClosest() && !resources.isEmpty()) {
            job.withArray("flags").add("GRES_BINDING_ENFORCED");
        }
        if (!after.isEmpty()) {
            job.put(
                    "dependency",
                    after.stream()
                            .map(each -> (each.mustSucceed() ? "afterok:" : "afterany:") + each.job())
                            .collect(Collectors.joining(",")));
            // Otherwise the job would wait for ever when one of them fails.
            job.withArray("flags").add("KILL_INVALID_DEPENDENCY");
        }
        return JsonNodeFactory.instance.objectNode().set("job", job);
    }

    private String outputUnder(String folder) {
        return folder.replaceFirst("/+$", "") + "/.slurmvis/" + mark.session() + LOG_SUFFIX;
    }
}
