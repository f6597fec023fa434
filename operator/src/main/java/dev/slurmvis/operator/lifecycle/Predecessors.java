package dev.slurmvis.operator.lifecycle;

import dev.slurmvis.api.Dependency;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.SessionSpec;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.operator.plan.Planner;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sessions that one waits for. Slurm cannot do this: they may not have a job yet, or may get another. */
public final class Predecessors {
    private Predecessors() {}

    /** Another session of the namespace. {@code current} says that its status is about its present spec. */
    public record Peer(List<String> waitsFor, SessionStatus status, boolean current) {}

    public static List<String> namedBy(SessionSpec spec) {
        return Planner.after(spec).stream()
                .flatMap(dependency -> Stream.ofNullable(dependency.session()))
                .toList();
    }

    /** The named sessions and, for the sake of finding cycles, those that any of them still waits for. */
    public static Map<String, Peer> gather(SessionSpec spec, Function<String, Optional<Peer>> lookUp) {
        Map<String, Peer> peers = new HashMap<>();
        Deque<String> names = new ArrayDeque<>(namedBy(spec));
        while (!names.isEmpty()) {
            String name = names.pop();
            Peer peer = peers.containsKey(name) ? null : lookUp.apply(name).orElse(null);
            if (peer != null) {
                peers.put(name, peer);
                names.addAll(stillWaitsFor(peer));
            }
        }
        return peers;
    }

    static Optional<Launcher.Blocked> obstacle(Observation seen) {
        String self = seen.session().name();
        // Every peer was reached from this session, so one that waits for it closes a circle.
        Optional<String> closer = seen.peers().entrySet().stream()
                .filter(peer -> stillWaitsFor(peer.getValue()).contains(self))
                .map(Map.Entry::getKey)
                .sorted()
                .findFirst();
        if (closer.isPresent()) {
            return failed(
                    Reason.DependencyCycle,
                    "The session waits for " + closer.get()
                            + ", which waits for it, so neither could ever start. Take one out of the other's slurm.after.");
        }
        return Planner.after(seen.spec()).stream()
                .filter(dependency -> dependency.session() != null)
                .flatMap(dependency -> obstacle(dependency, seen.peers().get(dependency.session())).stream())
                .min(Comparator.comparing(blocked -> blocked.phase() != Phase.Failed));
    }

    private static Optional<Launcher.Blocked> obstacle(Dependency dependency, @Nullable Peer peer) {
        String name = "the session " + dependency.session();
        if (peer == null) {
            return waiting("Waiting for " + name + ", which does not exist yet.");
        }
        Phase phase = peer.status().phase();
        if (!peer.current() || phase == null || !phase.finished()) {
            return waiting("Waiting for " + name + " to end.");
        }
        if (!dependency.mustSucceed()
                || (phase == Phase.Completed
                        && Reason.Exited.name().equals(peer.status().reason()))) {
            return Optional.empty();
        }
        return phase == Phase.Stopped
                ? waiting("Waiting for " + name + ", which is stopped, to run and succeed.")
                : failed(
                        Reason.DependencyFailed,
                        "It waited for " + name + ", which did not succeed ("
                                + peer.status().reason() + "). It starts if that is run again and does.");
    }

    private static List<String> stillWaitsFor(Peer peer) {
        return peer.status().job() == null ? peer.waitsFor() : List.of();
    }

    private static Optional<Launcher.Blocked> waiting(String message) {
        return Optional.of(new Launcher.Blocked(Phase.Pending, Reason.WaitingForDependency.because(message)));
    }

    private static Optional<Launcher.Blocked> failed(Reason reason, String message) {
        return Optional.of(new Launcher.Blocked(Phase.Failed, reason.because(message)));
    }
}
