package dev.slurmvis.operator.session;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Holds each namespace to a share of the reconciling threads. The SDK has one queue for all, in which one tenant's
 * thousand sessions would stand before each step of another's one. A session that is turned away takes no time, and is
 * called back when its turn has come.
 */
final class Turns {
    private final int share;
    private final Map<String, Line> lines = new HashMap<>();

    private static final class Line {
        final Set<String> inside = new LinkedHashSet<>();
        final Set<String> waiting = new LinkedHashSet<>();
    }

    Turns(int share) {
        this.share = share;
    }

    synchronized boolean enter(String namespace, String name) {
        Line line = lines.computeIfAbsent(namespace, first -> new Line());
        if (line.inside.size() >= share) {
            line.waiting.add(name);
            return false;
        }
        line.waiting.remove(name);
        line.inside.add(name);
        return true;
    }

    /** Also for a session that is gone, which may have been called back in vain. Returns whom to call back. */
    synchronized Optional<String> leave(String namespace, String name) {
        Line line = lines.getOrDefault(namespace, new Line());
        line.inside.remove(name);
        line.waiting.remove(name);
        Iterator<String> waiting = line.waiting.iterator();
        if (waiting.hasNext()) {
            String next = waiting.next();
            waiting.remove();
            return Optional.of(next);
        }
        if (line.inside.isEmpty()) {
            lines.remove(namespace);
        }
        return Optional.empty();
    }
}
