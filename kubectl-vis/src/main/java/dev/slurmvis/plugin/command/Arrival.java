package dev.slurmvis.plugin.command;

import dev.slurmvis.api.Phase;
import dev.slurmvis.plugin.cluster.Session;
import dev.slurmvis.plugin.cluster.Sessions;
import dev.slurmvis.plugin.local.Terminal;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What follows a start or a restart: the wait, and the browser. */
final class Arrival {
    @Option(names = "--no-wait", description = "Return at once.")
    boolean noWait;

    @Option(names = "--no-open", description = "Wait until it is ready, but open no browser.")
    boolean noOpen;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "json|yaml",
            description = "Print the session, and open no browser.")
    @Nullable
    Output output;

    @Mixin
    Waiting waiting = new Waiting();

    /** @param attemptBefore the attempt that is being replaced, which may go on for a moment */
    void follow(Sessions sessions, Session started, String deed, int attemptBefore) throws IOException {
        if (output == null) {
            Terminal.result("vissession.slurmvis.dev/" + started.name() + " " + deed);
        }
        if (!noWait) {
            Session session = waiting.untilOrFinished(
                    sessions, started, now -> now.isReady() && now.status().attempt() > attemptBefore);
            // A short program may have come and gone.
            if (!session.isReady() && session.status().phase() != Phase.Completed) {
                throw Waiting.finished(session);
            }
            welcome(sessions, session);
        }
        if (output != null) {
            sessions.kubectl().show("get", Sessions.reference(started.name()), "--output=" + output);
        }
    }

    private void welcome(Sessions sessions, Session session) throws IOException {
        boolean desktop = session.endpoints().vnc() != null;
        if (!desktop && session.endpoints().paraview() == null) {
            Terminal.say(session.describe());
        } else if (desktop && session.endpoints().web() != null && !noOpen && output == null) {
            Open.show(sessions, waiting.until(sessions, session, Session::hasTokens));
        } else {
            Terminal.say("Ready. To reach it: kubectl vis %s %s -n %s"
                    .formatted(
                            desktop && session.endpoints().web() != null ? "open" : "connect",
                            session.name(),
                            session.metadata().namespace()));
        }
    }
}
