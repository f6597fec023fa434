package dev.slurmvis.gateway.cluster;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Who waits for news of which session. */
public final class Subscriptions {
    private final Map<SessionKey, Set<Runnable>> listeners = new HashMap<>();

    public synchronized Runnable add(SessionKey key, Runnable listener) {
        listeners.computeIfAbsent(key, first -> new HashSet<>()).add(listener);
        return () -> remove(key, listener);
    }

    public synchronized void announce(SessionKey key) {
        Set.copyOf(listeners.getOrDefault(key, Set.of())).forEach(Runnable::run);
    }

    private synchronized void remove(SessionKey key, Runnable listener) {
        Set<Runnable> others = listeners.get(key);
        if (others != null && others.remove(listener) && others.isEmpty()) {
            listeners.remove(key);
        }
    }
}
