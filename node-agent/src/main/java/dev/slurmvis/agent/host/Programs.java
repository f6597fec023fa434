package dev.slurmvis.agent.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The programs that the agent's image carries for the node. */
public final class Programs {
    public static final String GATE = "slurmvis-gate";
    public static final Path BUNDLED = Path.of("/usr/lib/slurmvis");

    private Programs() {}

    public static void install(Path folder) throws IOException {
        HostFiles.folder(folder, 0755);
        for (Path program : HostFiles.list(BUNDLED)) {
            // The kernel lets nobody trace a program that they may run but not read, from its first instruction on.
            HostFiles.write(
                    folder.resolve(program.getFileName()),
                    Files.readAllBytes(program),
                    program.endsWith(GATE) ? 0711 : 0755);
        }
    }
}
