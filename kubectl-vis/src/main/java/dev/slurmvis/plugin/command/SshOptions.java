package dev.slurmvis.plugin.command;

import dev.slurmvis.plugin.reach.Ssh;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** For the commands that may run ssh. */
final class SshOptions {
    @Option(names = "--ssh-config", paramLabel = "FILE", description = "A file for ssh's -F, in place of your own.")
    @Nullable
    Path config;

    Ssh parse(String command) {
        return Ssh.parse(command, config);
    }
}
