package dev.slurmvis.plugin.command;

import dev.slurmvis.plugin.cluster.Sessions;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.ParentCommand;

/** A command. It fails by throwing. */
@SuppressWarnings("NullAway.Init")
abstract class Verb implements Callable<Integer> {
    @ParentCommand
    Vis vis;

    abstract void run() throws IOException;

    @Override
    public final Integer call() throws IOException {
        run();
        return 0;
    }

    final Sessions sessions() {
        return new Sessions(vis.kubectl());
    }
}
