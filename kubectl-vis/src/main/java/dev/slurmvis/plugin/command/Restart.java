package dev.slurmvis.plugin.command;

import dev.slurmvis.api.Phase;
import dev.slurmvis.plugin.cluster.Session;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Runs a session again. */
@Command(name = "restart", description = "Run a session again with its present spec, ending a running job first.")
public final class Restart extends SessionVerb {
    @Mixin
    Arrival arrival = new Arrival();

    @Override
    void run(Session found) throws IOException {
        Map<String, @Nullable Object> spec = new HashMap<>();
        spec.put("run", found.nextRun());
        spec.put("stopped", null);
        // A job that still waits keeps its place, and its attempt.
        Phase phase = found.status().phase();
        boolean waits = phase == null || phase == Phase.Pending || phase == Phase.Queued;
        arrival.follow(
                sessions(),
                sessions().patch(found, Map.of("spec", spec)),
                "restarted",
                waits ? 0 : found.status().attempt());
    }
}
