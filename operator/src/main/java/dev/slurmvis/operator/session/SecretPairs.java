package dev.slurmvis.operator.session;

import dev.slurmvis.api.Names;
import dev.slurmvis.daemon.LeanStore;
import dev.slurmvis.operator.lifecycle.Observation.Identity;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretList;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A session's access Secret and its copy, of which either can stand in for the other. */
record SecretPairs(KubernetesClient kubernetes, String podNamespace) {
    private static final Logger LOG = LoggerFactory.getLogger(SecretPairs.class);

    /** The sessions that have any Secret beside the pods. */
    Set<Identity> owners() {
        Set<Identity> owners = new HashSet<>();
        String next = null;
        do {
            SecretList page = kubernetes
                    .secrets()
                    .inNamespace(podNamespace)
                    .withLabel(Names.SESSION_UID)
                    .withLabel(Names.SESSION_NAMESPACE)
                    .withLabel(Names.SESSION_NAME)
                    .list(new ListOptionsBuilder()
                            .withLimit(LeanStore.PAGE)
                            .withContinue(next)
                            .build());
            for (Secret secret : page.getItems()) {
                Map<String, String> labels = secret.getMetadata().getLabels();
                owners.add(new Identity(
                        labels.getOrDefault(Names.SESSION_NAMESPACE, ""),
                        labels.getOrDefault(Names.SESSION_NAME, ""),
                        labels.getOrDefault(Names.SESSION_UID, "")));
            }
            next = page.getMetadata().getContinue();
        } while (next != null && !next.isEmpty());
        return owners;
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
