package dev.slurmvis.plugin;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.plugin.command.Complete;
import dev.slurmvis.plugin.command.Connect;
import dev.slurmvis.plugin.command.Doctor;
import dev.slurmvis.plugin.command.Logs;
import dev.slurmvis.plugin.command.Open;
import dev.slurmvis.plugin.command.Profiles;
import dev.slurmvis.plugin.command.Restart;
import dev.slurmvis.plugin.command.Screenshot;
import dev.slurmvis.plugin.command.Share;
import dev.slurmvis.plugin.command.Start;
import dev.slurmvis.plugin.command.Stop;
import dev.slurmvis.plugin.command.Vis;
import dev.slurmvis.plugin.local.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine;

/** Reads the command line. As with kubectl, every error exits with 1. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        var line = new CommandLine(new Vis())
                .addSubcommand(new Start())
                .addSubcommand(new Open())
                .addSubcommand(new Connect())
                .addSubcommand(new Share())
                .addSubcommand(new Screenshot())
                .addSubcommand(new Logs())
                .addSubcommand(new Stop())
                .addSubcommand(new Restart())
                .addSubcommand(new Profiles())
                .addSubcommand(new Doctor())
                .addSubcommand(new Complete())
                // An argument of the user's program may well begin with @.
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpLongOptionsMaxWidth(28)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler((error, args) -> fail(error.getMessage() + "\nSee `"
                        + error.getCommandLine().getCommandSpec().qualifiedName() + " --help`."))
                .setExecutionExceptionHandler((error, command, parsed) -> {
                    if (error instanceof Failure) {
                        return fail(requireNonNullElse(error.getMessage(), ""));
                    }
                    if (error instanceof IOException || error instanceof UncheckedIOException) {
                        return fail(error.toString());
                    }
                    throw error;
                });
        line.getCommandSpec().version("kubectl vis " + Main.class.getPackage().getImplementationVersion());
        return line;
    }

    private static int fail(String message) {
        if (!message.isEmpty()) {
            Terminal.say("error: " + message);
        }
        return 1;
    }
}
