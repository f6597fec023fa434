package dev.slurmvis.plugin.command;

import dev.slurmvis.plugin.cluster.Session;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** A command about a session that exists. */
abstract class SessionVerb extends Verb {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "The session. Not needed if there is only one.")
    @Nullable
    String name;

    abstract void run(Session session) throws IOException;

    @Override
    final void run() throws IOException {
        run(sessions().find(name));
    }
}
