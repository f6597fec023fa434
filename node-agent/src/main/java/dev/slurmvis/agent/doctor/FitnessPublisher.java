package dev.slurmvis.agent.doctor;

import dev.slurmvis.agent.cluster.Alarm;
import dev.slurmvis.api.NodeFitness;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the node's fitness where {@code helm test} reads it. */
public record FitnessPublisher(Examination examination, KubernetesClient kubernetes, String namespace)
        implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(FitnessPublisher.class);

    private static final Duration WHEN_UNFIT = Duration.ofMinutes(5);
    private static final Duration AFTER_AN_ERROR = Duration.ofSeconds(30);

    @Override
    public void run() {
        Alarm timer = new Alarm();
        while (true) {
            try {
                NodeFitness fitness = examination.perform();
                publish(fitness);
                timer.sleep(
                        fitness.findings().stream().anyMatch(NodeFitness.Finding::error)
                                ? WHEN_UNFIT
                                : NodeFitness.RENEWED_EVERY);
            } catch (IOException | RuntimeException e) {
                LOG.warn("Cannot publish the node's fitness: {}", e.toString());
                timer.sleep(AFTER_AN_ERROR);
            }
        }
    }

    private void publish(NodeFitness fitness) {
        fitness.findings().forEach(finding -> LOG.warn("{}", finding.message()));
        String nodeUid = kubernetes
                .nodes()
                .withName(fitness.node())
                .require()
                .getMetadata()
                .getUid();
        ConfigMap map = new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName(NodeFitness.configMap(fitness.node()))
                .addToLabels(NodeFitness.LABEL, "true")
                .withOwnerReferences(new OwnerReference("v1", null, null, "Node", fitness.node(), nodeUid))
                .endMetadata()
                .addToData(
                        NodeFitness.KEY, kubernetes.getKubernetesSerialization().asJson(fitness))
                .build();
        kubernetes.resource(map).fieldManager("slurmvis-agent").forceConflicts().serverSideApply();
    }
}
