package dev.slurmvis.agent.cluster;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;

/**
 * A Kubernetes client that reads only the fields named here, and leaves the others unset. Left to itself, it loads the
 * classes of every kind, and of every field that a pod or a node could have: a tenth of the agent's memory.
 */
public final class LeanClient {
    private LeanClient() {}

    @JsonIgnoreProperties(value = "spec", allowGetters = true)
    private interface SpecIsOnlyWritten {}

    @JsonIncludeProperties({"phase", "reason", "message", "containerStatuses"})
    private interface OfPodStatus {}

    @JsonIncludeProperties({"name", "image", "containerID", "state"})
    private interface OfContainerStatus {}

    @JsonIncludeProperties("features")
    private interface OfNodeStatus {}

    public static KubernetesClient create() {
        return new KubernetesClientBuilder()
                // Each run has its own retries, between which it goes on serving its job.
                .withConfig(new ConfigBuilder().withRequestRetryBackoffLimit(0).build())
                .withKubernetesSerialization(serialization())
                .build();
    }

    public static KubernetesSerialization serialization() {
        ObjectMapper json = new ObjectMapper()
                .addMixIn(Pod.class, SpecIsOnlyWritten.class)
                .addMixIn(PodStatus.class, OfPodStatus.class)
                .addMixIn(ContainerStatus.class, OfContainerStatus.class)
                .addMixIn(Node.class, SpecIsOnlyWritten.class)
                .addMixIn(NodeStatus.class, OfNodeStatus.class);
        KubernetesSerialization serialization = new KubernetesSerialization(json, false);
        // It is how a watch says that it has fallen behind.
        serialization.registerKubernetesResource(Status.class);
        return serialization;
    }
}
