package dev.slurmvis.plugin.command;

import dev.slurmvis.api.Durations;
import dev.slurmvis.plugin.Failure;
import dev.slurmvis.plugin.cluster.Session;
import dev.slurmvis.plugin.cluster.Sessions;
import dev.slurmvis.plugin.local.Terminal;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Waits for a session, and tells the user of each step on its way. */
final class Waiting {
    private @Nullable Duration timeout;
    private String told = "";

    @Option(names = "--timeout", paramLabel = "TIME", description = "Give up waiting after this long, such as 10m.")
    void timeout(String text) {
        timeout = Durations.parse(text);
    }

    Session untilReachable(Sessions sessions, Session from) throws IOException {
        return until(sessions, from, now -> now.isReady() && now.hasTokens());
    }

    /** Fails at once, with the reason, if the session finishes first. */
    Session until(Sessions sessions, Session from, Predicate<Session> goal) throws IOException {
        Session session = untilOrFinished(sessions, from, goal);
        if (!goal.test(session)) {
            throw finished(session);
        }
        return session;
    }

    Session untilOrFinished(Sessions sessions, Session from, Predicate<Session> goal) throws IOException {
        long began = System.nanoTime();
        return sessions.await(from, timeout, session -> {
            // With the operator down, a desktop that is there can still be reached after an edit.
            if (goal.test(session) || (session.isCurrent() && session.status().finished())) {
                return true;
            }
            if (session.isCurrent() && !session.isReady() && !session.describe().equals(told)) {
                told = session.describe();
                long seconds = Duration.ofNanos(System.nanoTime() - began).toSeconds();
                Terminal.say("[%d:%02d] %s".formatted(seconds / 60, seconds % 60, told));
            }
            return false;
        });
    }

    static Failure finished(Session session) {
        return new Failure(session.name() + " is " + session.describe());
    }
}
