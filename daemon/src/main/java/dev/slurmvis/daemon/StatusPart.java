package dev.slurmvis.daemon;

import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.Texts;
import dev.slurmvis.api.VisSession;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;

/** Writes the part of a session's status that belongs to one manager, and leaves the rest alone. */
public record StatusPart(KubernetesClient kubernetes, String manager) {
    private static final int LONGEST_MANAGER = 128;

    /** The uid keeps it from landing on a later session of the same name. */
    public void apply(String namespace, String name, String uid, SessionStatus part) {
        VisSession patch = new VisSession();
        patch.setMetadata(new ObjectMetaBuilder()
                .withNamespace(namespace)
                .withName(name)
                .withUid(uid)
                .build());
        patch.setStatus(part);
        kubernetes
                .resource(patch)
                .subresource("status")
                .patch(
                        new PatchContext.Builder()
                                .withPatchType(PatchType.SERVER_SIDE_APPLY)
                                .withFieldManager(Texts.head(manager, LONGEST_MANAGER))
                                .withForce(true)
                                .build(),
                        patch);
    }
}
