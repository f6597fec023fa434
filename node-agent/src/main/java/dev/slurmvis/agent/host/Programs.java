package dev.slurmvis.agent.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The programs that the agent's image carries for the node. */
public final class Programs {
    public static final String GATE = "slurmvis-gate";
    public static final String IN_JOB = "slurmvis-in-job";
    public static final Path BUNDLED = Path.of("/usr/lib/slurmvis");

    private Programs() {}

    public static void install(Path folder) throws IOException {
        HostFiles.folder(folder, 0755);
        HostFiles.write(folder.resolve(IN_JOB), Files.readAllBytes(BUNDLED.resolve(IN_JOB)), 0755);
        // The kernel lets nobody trace a program that they may run but not read, from its first instruction on.
        HostFiles.write(folder.resolve(GATE), Files.readAllBytes(BUNDLED.resolve(GATE)), 0711);
    }
}
