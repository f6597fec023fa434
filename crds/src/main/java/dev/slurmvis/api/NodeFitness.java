package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an agent has found out about its node. It publishes this as JSON, in a ConfigMap beside the session pods.
 *
 * @param node the node's name in Kubernetes
 * @param host its host name, by which Slurm knows it
 * @param slurm the settings of Slurm that sessions depend on, by their names in slurm.conf and cgroup.conf
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record NodeFitness(
        String node,
        String host,
        Instant examinedAt,
        @Nullable String driverVersion,
        List<Gpu> gpus,
        String runtimeClass,
        int cgroupVersion,
        Map<String, String> slurm,
        List<Finding> findings) {

    /** The label of these ConfigMaps. */
    public static final String LABEL = Names.GROUP + "/node-fitness";

    /** The key that holds the JSON. */
    public static final String KEY = "fitness.json";

    /** The setting in {@code slurm} that says whether a user needs an association. */
    public static final String ENFORCEMENT = "AccountingStorageEnforce";

    /** At the longest. Rare, because each look costs slurmctld a call from every node. */
    public static final Duration RENEWED_EVERY = Duration.ofHours(1);

    /** Refuses a report with parts missing, so that its readers need not look. */
    public NodeFitness {
        Stream.of(node, host, examinedAt).forEach(Objects::requireNonNull);
        gpus = List.copyOf(gpus);
        slurm = Collections.unmodifiableMap(new TreeMap<>(slurm));
        findings = List.copyOf(findings);
    }

    public static String configMap(String node) {
        return "node-" + node;
    }

    /** One GPU, and the modes that would keep it from rendering. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Gpu(String uuid, String pciBusId, int minor, String model, boolean computeOnly, boolean mig) {}

    /** Something to mend. An error fails sessions or lets them out of their allocation; a warning limits them. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Finding(boolean error, String message) {}
}
