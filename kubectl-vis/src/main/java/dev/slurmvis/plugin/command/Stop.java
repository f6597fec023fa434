package dev.slurmvis.plugin.command;

import dev.slurmvis.plugin.cluster.Session;
import dev.slurmvis.plugin.local.Terminal;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Ends the job and keeps the resource. */
@Command(name = "stop", description = "End a session and free its GPUs. `restart` runs it again.")
public final class Stop extends SessionVerb {
    @Option(names = "--no-wait", description = "Return at once.")
    boolean noWait;

    @Mixin
    Waiting waiting = new Waiting();

    @Override
    void run(Session found) throws IOException {
        Session session = sessions().patch(found, Map.of("spec", Map.of("stopped", true)));
        if (!noWait) {
            waiting.untilOrFinished(sessions(), session, now -> false);
        }
        Terminal.result("vissession.slurmvis.dev/" + session.name() + " stopped");
    }
}
