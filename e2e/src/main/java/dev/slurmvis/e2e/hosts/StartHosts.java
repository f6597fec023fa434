package dev.slurmvis.e2e.hosts;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Starts the hosts in the order of a hosts file, and leaves them running. The first makes the keys for the rest. */
public final class StartHosts {
    private StartHosts() {}

    /** Takes the hosts file and the folder with the Kubernetes programs. */
    public static void main(String[] args) throws IOException {
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            String[] addressAndName = line.split(" ", 2);
            new HostContainer(addressAndName[1], addressAndName[0], Path.of(args[1])).start();
        }
    }
}
