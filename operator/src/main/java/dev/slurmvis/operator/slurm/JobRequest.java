package dev.slurmvis.operator.slurm;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmvis.api.Plan;
import java.util.Optional;
import java.util.regex.Pattern;

/** A job to submit. One body serves every API version from v0.0.40 on. */
public record JobRequest(JobMark mark, String user, String home, Plan.Slurm slurm) {
    private static final String LOG_SUFFIX = "-%j.log";

    /** The output file, with {@code %j} for the id that the job does not have yet. Slurm creates its folder. */
    public String output() {
        return outputUnder(home);
    }

    /** Puts the job's id into what {@link #output} gave. */
    public static String outputOf(String output, long id) {
        return output.replaceFirst(Pattern.quote(LOG_SUFFIX) + "$", "-" + id + ".log");
    }

    ObjectNode toJson(JobScript script) {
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
                .put("tasks", slurm.nodes())
                .put("tasks_per_node", 1)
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
        if (slurm.gpusPerNode() > 0) {
            job.put(
                    "tres_per_node",
                    "gres/gpu:" + (slurm.gpuType() == null ? "" : slurm.gpuType() + ":") + slurm.gpusPerNode());
        }
        return JsonNodeFactory.instance.objectNode().set("job", job);
    }

    private String outputUnder(String folder) {
        return folder.replaceFirst("/+$", "") + "/.slurmvis/" + mark.session() + LOG_SUFFIX;
    }
}
