package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.List;
import java.util.Map;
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
