package dev.slurmvis.agent.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.WatchEvent;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import org.junit.jupiter.api.Test;

class LeanClientTest {
    private final KubernetesSerialization json = LeanClient.serialization();

    @Test
    void aPodsSpecIsWrittenAndNotRead() {
        String written = json.asJson(
                new PodBuilder().withNewSpec().withNodeName("gpu1").endSpec().build());

        assertThat(written).contains("\"nodeName\":\"gpu1\"");
        assertThat(json.unmarshal(written, Pod.class).getSpec()).isNull();
    }

    @Test
    void aNodesFeaturesAreRead() {
        Node node = json.unmarshal("""
                {"apiVersion": "v1", "kind": "Node", "metadata": {"uid": "u"},
                 "status": {"images": [{"sizeBytes": 1}], "features": {"supplementalGroupsPolicy": true}}}""", Node.class);

        assertThat(node.getMetadata().getUid()).isEqualTo("u");
        assertThat(node.getStatus().getFeatures().getSupplementalGroupsPolicy()).isTrue();
        assertThat(node.getStatus().getImages()).isEmpty();
    }

    @Test
    void aWatchThatHasFallenBehindIsRecognised() {
        WatchEvent event = json.unmarshal("""
                {"type": "ERROR", "object": {"apiVersion": "v1", "kind": "Status", "code": 410}}""", WatchEvent.class);

        assertThat(event.getObject())
                .isInstanceOfSatisfying(
                        Status.class, status -> assertThat(status.getCode()).isEqualTo(410));
    }
}
