package dev.slurmvis.agent.run;

import dev.slurmvis.agent.checkin.Caller;
import dev.slurmvis.agent.cluster.Alarm;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The line to a run's check-in, which calls again whenever the line drops. */
final class JobLink {
    private final Alarm alarm;
    private volatile @Nullable Line line;
    private volatile boolean accepted;

    private record Line(Caller caller, Set<String> told) {}

    JobLink(Alarm alarm) {
        this.alarm = alarm;
    }

    /** Holds the calling thread until the line drops. */
    void serve(Caller caller) throws IOException {
        Line mine = new Line(caller, ConcurrentHashMap.newKeySet());
        line = mine;
        try {
            while (true) {
                alarm.ring();
                accepted |= caller.receive().equals(List.of("accepted"));
            }
        } finally {
            if (mine.equals(line)) {
                line = null;
            }
            alarm.ring();
        }
    }

    boolean isConnected() {
        return line != null;
    }

    /** Whether the check-in is listening for its gates. */
    boolean hasAccepted() {
        return accepted;
    }

    /** Gives an order once on each connection. Returns false if there is none. */
    boolean tell(String verb, Supplier<List<String>> order) throws IOException {
        Line current = line;
        if (current != null && current.told().add(verb)) {
            current.caller().send(order.get());
        }
        return current != null;
    }

    void tell(String... order) throws IOException {
        tell(order[0], () -> List.of(order));
    }
}
