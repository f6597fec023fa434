package dev.slurmvis.operator.session;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.operator.lifecycle.Reason;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who in one namespace counts against {@code maxSessions}, and who waits, oldest first. Callers hold its lock. */
final class Seats {
    private final Set<String> holders = new HashSet<>();
    private final TreeSet<Waiter> waiters =
            new TreeSet<>(Comparator.comparing(Waiter::created).thenComparing(Waiter::name));

    private record Waiter(String created, String name) {
        Waiter(VisSession session) {
            this(
                    session.getMetadata().getCreationTimestamp(),
                    session.getMetadata().getName());
        }
    }

    /** Starts from what is stored, so that a new leader does not hand out seats that are taken. */
    Seats(Stream<VisSession> sessions) {
        sessions.forEach(session -> note(session, requireNonNullElse(session.getStatus(), SessionStatus.EMPTY)));
    }

    boolean hasRoomFor(VisSession session, @Nullable Integer limit) {
        Waiter waiter = new Waiter(session);
        return limit == null
                || holders.contains(waiter.name())
                || (holders.size() < limit
                        && holders.size() + waiters.headSet(waiter).size() < limit);
    }

    /** Notes a session's new status, and returns the names of those who may have room now. */
    List<String> note(VisSession session, SessionStatus status) {
        Waiter waiter = new Waiter(session);
        int before = holders.size() + waiters.size();
        boolean held = holders.remove(waiter.name());
        waiters.removeIf(other -> other.name().equals(waiter.name()));
        if (Reason.SessionLimit.name().equals(status.reason())) {
            waiters.add(waiter);
        } else if (status.phase() != null
                && !status.phase().finished()
                && (status.job() != null || (held && isRestarting(status)))) {
            holders.add(waiter.name());
        }
        return holders.size() + waiters.size() < before
                ? waiters.stream().map(Waiter::name).toList()
                : List.of();
    }

    /** A session that held a seat keeps it between two of its jobs. */
    private static boolean isRestarting(SessionStatus status) {
        return Reason.Restarting.name().equals(status.reason());
    }
}
