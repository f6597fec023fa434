package dev.slurmvis.plugin.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmvis.api.Backend;
import dev.slurmvis.api.Durations;
import dev.slurmvis.api.MemorySizes;
import dev.slurmvis.api.Names;
import dev.slurmvis.api.Resolution;
import dev.slurmvis.plugin.Failure;
import dev.slurmvis.plugin.cluster.Json;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code start} that become fields. They have sbatch's names, and what is not given stays unset. */
final class Manifest {
    private static final Pattern GPUS = Pattern.compile("(?:([-A-Za-z0-9_.+]+):)?([0-9]{1,4})");

    @Option(names = "--name", paramLabel = "NAME", description = "By default, the profile's with a random ending.")
    @Nullable
    String name;

    @Option(
            names = {"-G", "--gpus"},
            paramLabel = "[TYPE:]N",
            description = "GPUs on each node; 0 renders in software.")
    @Nullable
    String gpus;

    @Option(
            names = {"-c", "--cpus"},
            paramLabel = "N",
            description = "CPUs for each task.")
    @Nullable
    Integer cpus;

    @Option(
            names = {"--mem", "--memory"},
            paramLabel = "SIZE",
            description = "Memory on each node, such as 32G.")
    @Nullable
    String memory;

    @Option(
            names = {"-t", "--time"},
            paramLabel = "TIME",
            description = "The time limit, such as 2h or 2:00:00.")
    @Nullable
    String time;

    @Option(
            names = {"-N", "--nodes"},
            paramLabel = "N",
            description = "How many nodes.")
    @Nullable
    Integer nodes;

    @Option(names = "--tasks-per-node", paramLabel = "N", description = "Tasks on each node.")
    @Nullable
    Integer tasksPerNode;

    @Option(
            names = {"-p", "--partition"},
            paramLabel = "NAME",
            description = "The partition.")
    @Nullable
    String partition;

    @Option(names = "--account", paramLabel = "NAME", description = "The account to charge.")
    @Nullable
    String account;

    @Option(names = "--qos", paramLabel = "NAME", description = "The quality of service.")
    @Nullable
    String qos;

    @Option(names = "--reservation", paramLabel = "NAME", description = "The reservation to run in.")
    @Nullable
    String reservation;

    @Option(names = "--constraint", paramLabel = "FEATURES", description = "Features that the nodes must have.")
    @Nullable
    String constraint;

    @Option(names = "--resolution", paramLabel = "WxH", description = "The screen, until a browser's window sets it.")
    @Nullable
    String resolution;

    @Option(names = "--backend", paramLabel = "Xorg|EGL", description = "How the session reaches the GPU.")
    @Nullable
    Backend backend;

    @Option(names = "--idle-timeout", paramLabel = "TIME", description = "End it after this long with no viewer.")
    @Nullable
    String idleTimeout;

    @Option(names = "--module", paramLabel = "NAME", description = "An environment module to load. May be repeated.")
    @Nullable
    List<String> modules;

    @Option(names = "--image", paramLabel = "IMAGE", description = "The container image to run the command in.")
    @Nullable
    String image;

    @Option(names = "--env", paramLabel = "KEY=VALUE", description = "An environment variable. May be repeated.")
    @Nullable
    Map<String, String> env;

    @Option(names = "--chdir", paramLabel = "FOLDER", description = "The folder to start in; relative to home.")
    @Nullable
    String workingDir;

    @Option(names = "--paraview", description = "Start a ParaView server.")
    boolean paraview;

    /** @param forGit whether it must have a fixed name, as {@code kubectl apply} needs */
    ObjectNode build(@Nullable String namespace, @Nullable String profile, List<String> command, boolean forGit) {
        ObjectNode root = Json.MAPPER
                .createObjectNode()
                .put("apiVersion", Names.GROUP + "/" + Names.VERSION)
                .put("kind", "VisSession");
        String stem = profile != null ? profile : paraview ? "paraview" : "desktop";
        set(root, "/metadata", "name", name == null && forGit ? stem : name);
        set(root, "/metadata", "generateName", name == null && !forGit ? stem + "-" : null);
        set(root, "/metadata", "namespace", namespace);
        ObjectNode spec = root.putObject("spec");
        set(spec, "", "profile", profile);
        slurm(spec);
        set(spec, "/display", "backend", backend);
        set(spec, "/display", "resolution", checked("--resolution", resolution, Resolution::parse));
        set(spec, "", "modules", modules);
        set(spec, "/app", "image", image);
        set(spec, "/app", "command", command.isEmpty() ? null : command);
        set(spec, "/app", "env", env);
        set(spec, "/app", "workingDir", workingDir);
        set(spec, "/paraview", "server", paraview ? Map.of() : null);
        set(spec, "", "idleTimeout", checked("--idle-timeout", idleTimeout, Durations::parseOrNever));
        return root;
    }

    private void slurm(ObjectNode spec) {
        if (gpus != null) {
            Matcher parts = GPUS.matcher(gpus);
            if (!parts.matches()) {
                throw new Failure("--gpus takes a number, or a type and a number such as a40:2, not \"" + gpus + "\"");
            }
            set(spec, "/slurm", "gpusPerNode", Integer.valueOf(parts.group(2)));
            set(spec, "/slurm", "gpuType", parts.group(1));
        }
        set(spec, "/slurm", "cpusPerTask", cpus);
        set(spec, "/slurm", "memory", checked("--mem", memory, MemorySizes::parseMebibytes));
        set(spec, "/slurm", "timeLimit", checked("--time", time, Durations::parse));
        set(spec, "/slurm", "nodes", nodes);
        set(spec, "/slurm", "tasksPerNode", tasksPerNode);
        set(spec, "/slurm", "partition", partition);
        set(spec, "/slurm", "account", account);
        set(spec, "/slurm", "qos", qos);
        set(spec, "/slurm", "reservation", reservation);
        set(spec, "/slurm", "constraint", constraint);
    }

    private static void set(ObjectNode root, String parent, String field, @Nullable Object value) {
        if (value != null) {
            (parent.isEmpty() ? root : root.withObject(parent)).set(field, Json.MAPPER.valueToTree(value));
        }
    }

    /** The operator's own parsers, so that a dry run refuses what the cluster would. The user's spelling is kept. */
    private static @Nullable String checked(String option, @Nullable String text, Function<String, ?> parser) {
        try {
            var unused = text == null ? null : parser.apply(text);
            return text;
        } catch (IllegalArgumentException e) {
            throw new Failure(option + ": " + e.getMessage());
        }
    }
}
