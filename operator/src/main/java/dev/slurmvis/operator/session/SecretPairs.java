package dev.slurmvis.operator.session;

import dev.slurmvis.api.Names;
import dev.slurmvis.operator.lifecycle.Observation.Identity;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A session's access Secret and its copy, of which either can stand in for the other. */
record SecretPairs(KubernetesClient kubernetes, String podNamespace) {
    private static final Logger LOG = LoggerFactory.getLogger(SecretPairs.class);

    /** The sessions that have any Secret beside the pods. */
    List<Identity> owners() {
        return kubernetes
                .secrets()
                .inNamespace(podNamespace)
                .withLabel(Names.SESSION_UID)
                .withLabel(Names.SESSION_NAMESPACE)
                .withLabel(Names.SESSION_NAME)
                .list()
                .getItems()
                .stream()
                .map(secret -> secret.getMetadata().getLabels())
                .map((Map<String, String> labels) -> new Identity(
                        labels.getOrDefault(Names.SESSION_NAMESPACE, ""),
                        labels.getOrDefault(Names.SESSION_NAME, ""),
                        labels.getOrDefault(Names.SESSION_UID, "")))
                .distinct()
                .toList();
    }

    /** Asks whether the job lives only after it has looked, since the copy rightly goes when the job does. */
    void restore(Identity session, BooleanSupplier hasJob) {
        Secret access = get(session.namespace(), Names.accessSecret(session.name()));
        Secret copy = get(podNamespace, Names.podSecret(session.uid()));
        Secret lost = null;
        if (access == null && copy != null) {
            lost = KubernetesSecrets.access(session, copy.getData());
        } else if (copy == null
                && access != null
                && session.uid().equals(access.getMetadata().getLabels().get(Names.SESSION_UID))) {
            lost = KubernetesSecrets.secret(
                    session, podNamespace, Names.podSecret(session.uid()), "Opaque", access.getData());
        }
        if (lost != null && hasJob.getAsBoolean()) {
            kubernetes.resource(lost).create();
            LOG.info(
                    "Restored the Secret {}/{}",
                    lost.getMetadata().getNamespace(),
                    lost.getMetadata().getName());
        }
    }

    private @Nullable Secret get(String namespace, String name) {
        return kubernetes.secrets().inNamespace(namespace).withName(name).get();
    }
}
