package dev.slurmvis.plugin.local;

import dev.slurmvis.plugin.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds and runs the programs of this machine. */
public final class Programs {
    static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");
    static final boolean MAC = System.getProperty("os.name").startsWith("Mac");

    private Programs() {}

    /** False over a plain ssh login, where a browser or a viewer would have nowhere to appear. */
    public static boolean haveScreen() {
        return WINDOWS || MAC || System.getenv("DISPLAY") != null || System.getenv("WAYLAND_DISPLAY") != null;
    }

    /** The first of these that is on the PATH. */
    public static Optional<String> find(String... names) {
        String[] folders = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
        return Stream.of(names)
                .flatMap(name -> Stream.of(folders)
                        .filter(folder -> !folder.isEmpty())
                        .map(folder -> new File(folder, WINDOWS ? name + ".exe" : name)))
                .filter(file -> file.isFile() && file.canExecute())
                .map(File::getPath)
                .findFirst();
    }

    /** Starts a program that ends when the plugin does. */
    public static Process start(ProcessBuilder program) {
        try {
            Process process = program.start();
            Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
            return process;
        } catch (IOException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }

    public static int await(Process process) {
        return process.onExit().join().exitValue();
    }

    /** A file that only this user can read, for a secret that must not be on a command line. */
    public static Path privateFile(String suffix, String text) throws IOException {
        return Files.writeString(Files.createTempFile("kubectl-vis-", suffix), text);
    }
}
