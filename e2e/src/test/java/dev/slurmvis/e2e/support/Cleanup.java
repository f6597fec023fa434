package dev.slurmvis.e2e.support;

import static org.junit.jupiter.api.Assertions.assertAll;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

/** What to undo after a test, latest first. One step that fails does not stop the others. */
final class Cleanup {
    private final Deque<Executable> repairs = new ArrayDeque<>();
    private final Deque<Executable> removals = new ArrayDeque<>();

    /** Mends a fault. Repairs come first, since a session cannot be removed while its operator is stopped. */
    synchronized void repair(Executable step) {
        repairs.push(step);
    }

    synchronized void remove(Executable step) {
        removals.push(step);
    }

    void run() {
        List<Executable> steps =
                Stream.concat(repairs.stream(), removals.stream()).toList();
        repairs.clear();
        removals.clear();
        assertAll("cleaning up", steps);
    }
}
