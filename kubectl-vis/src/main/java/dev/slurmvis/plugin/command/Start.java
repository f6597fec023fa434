package dev.slurmvis.plugin.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmvis.plugin.Failure;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Creates a session. */
@Command(
        name = "start",
        customSynopsis = "kubectl vis start [PROFILE] [OPTIONS] [-- COMMAND...]",
        description = "Start a session, follow it through the queue, and open it.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init")
public final class Start extends Verb {
    /** Who checks a manifest that is not to be stored. */
    enum DryRun {
        none,
        client,
        server
    }

    @Spec
    CommandSpec spec;

    @Parameters(hidden = true)
    List<String> words = List.of();

    @Mixin
    Manifest manifest = new Manifest();

    @Option(
            names = "--dry-run",
            arity = "0..1",
            fallbackValue = "client",
            paramLabel = "client|server",
            preprocessor = OnlyAttached.class,
            description = "Print the manifest and start nothing. With server, the cluster checks it.")
    DryRun dryRun = DryRun.none;

    @Mixin
    Arrival arrival = new Arrival();

    @Override
    void run() throws IOException {
        List<String> typed = spec.commandLine().getParseResult().originalArgs();
        int dashes = typed.indexOf("--");
        List<String> command = dashes < 0 ? List.of() : typed.subList(dashes + 1, typed.size());
        List<String> before = words.subList(0, words.size() - command.size());
        if (before.size() > 1) {
            throw new Failure("give one profile at most, and put -- before a command: " + String.join(" ", before));
        }
        JsonNode session =
                manifest.build(vis.namespace, before.isEmpty() ? null : before.get(0), command, dryRun != DryRun.none);
        if (dryRun == DryRun.none) {
            arrival.follow(sessions(), sessions().create(session), "created", 0);
            return;
        }
        if (dryRun == DryRun.server) {
            vis.kubectl().send(session.toString(), "apply", "--filename=-", "--dry-run=server");
        }
        Objects.requireNonNullElse(arrival.output, Output.yaml).print(session);
    }
}
