package dev.slurmvis.operator.session;

import dev.slurmvis.api.VisSession;
import dev.slurmvis.operator.lifecycle.Observation.Identity;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.inbound.SimpleInboundEventSource;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** The memories of all sessions, and the way to wake one. Empty until this process leads. */
public final class Sessions {
    final SimpleInboundEventSource<VisSession> wakeUps = new SimpleInboundEventSource<>("wake-ups");

    /** Set when a session has gone that may have left a job. */
    final AtomicBoolean orphaned = new AtomicBoolean();

    private final Map<ResourceID, Memory> memories = new ConcurrentHashMap<>();

    /** A session that was deleted and made again under the same name starts with nothing. */
    Memory of(Identity session, Instant now) {
        return memories.compute(idOf(session), (id, known) -> {
            if (known != null && known.identity.equals(session)) {
                return known;
            }
            if (known != null) {
                noteGone(known);
            }
            return new Memory(session, now, () -> wakeUps.propagateEvent(id));
        });
    }

    void wake(String namespace, String name) {
        wakeUps.propagateEvent(new ResourceID(name, namespace));
    }

    void forget(Memory memory) {
        memories.remove(idOf(memory.identity), memory);
        noteGone(memory);
    }

    private void noteGone(Memory memory) {
        if (!memory.settled) {
            orphaned.set(true);
        }
    }

    Collection<Memory> all() {
        return memories.values();
    }

    private static ResourceID idOf(Identity session) {
        return new ResourceID(session.name(), session.namespace());
    }
}
