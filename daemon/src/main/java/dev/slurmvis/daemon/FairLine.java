package dev.slurmvis.daemon;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A queue in which sources take turns, so that a crowd from one address holds up nobody from another. */
public final class FairLine<S, T> {
    private final Map<S, Set<T>> bySource = new LinkedHashMap<>();
    private int size;

    public void add(S source, T item) {
        size += bySource.computeIfAbsent(source, unused -> new LinkedHashSet<>())
                        .add(item)
                ? 1
                : 0;
    }

    public void remove(S source, T item) {
        Set<T> items = bySource.get(source);
        if (items != null && items.remove(item)) {
            size--;
            if (items.isEmpty()) {
                bySource.remove(source);
            }
        }
    }

    public int size() {
        return size;
    }

    /** The oldest item of the source whose turn it is. That source goes to the back. */
    public Optional<T> next() {
        return bySource.keySet().stream().findFirst().map(source -> {
            Set<T> items = requireNonNull(bySource.remove(source));
            bySource.put(source, items);
            T item = items.iterator().next();
            remove(source, item);
            return item;
        });
    }

    /** The oldest item of the source that has most, which stays in the line. */
    public Optional<T> greediest() {
        return bySource.values().stream()
                .max(Comparator.comparingInt(Set::size))
                .map(items -> items.iterator().next());
    }
}
