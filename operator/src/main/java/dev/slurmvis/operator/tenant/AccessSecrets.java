package dev.slurmvis.operator.tenant;

import dev.slurmvis.api.Names;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.api.VisTenant;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.inbound.SimpleInboundEventSource;
import java.util.List;
import java.util.function.Function;

/** Lets the tenants' roles follow the sessions, without a second cache of them all. */
public final class AccessSecrets {
    final SimpleInboundEventSource<VisTenant> changes = new SimpleInboundEventSource<>("access-secrets");

    private volatile Function<String, List<VisSession>> sessions = namespace -> List.of();

    /** Says where the sessions of a namespace are to be found. */
    public void readFrom(Function<String, List<VisSession>> byNamespace) {
        sessions = byNamespace;
    }

    /** To be called when a session has gained its Secret, or is gone. */
    public void changedIn(String namespace) {
        changes.propagateEvent(new ResourceID(namespace));
    }

    /** The names come from the sessions' names. Their status only says whether the Secret has been made. */
    List<String> in(String namespace) {
        return sessions.apply(namespace).stream()
                .filter(session ->
                        session.getStatus() != null && session.getStatus().secretName() != null)
                .map(session -> Names.accessSecret(session.getMetadata().getName()))
                .sorted()
                .toList();
    }
}
