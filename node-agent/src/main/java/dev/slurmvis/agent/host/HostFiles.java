package dev.slurmvis.agent.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Writes and removes files as root, in folders that only root can write to. */
public final class HostFiles {
    private HostFiles() {}

    public static Path folder(Path path, int mode) throws IOException {
        return Files.setAttribute(Files.createDirectories(path), "unix:mode", mode);
    }

    /** For a folder that the site has chosen: in one such as /tmp, a user could lay a link in the agent's way. */
    public static Path requireRootsAlone(Path path) throws IOException {
        if ((int) Files.getAttribute(path, "unix:uid") != 0
                || ((int) Files.getAttribute(path, "unix:mode") & 0022) != 0) {
            throw new IOException(path + " must belong to root and be writable by nobody else");
        }
        return path;
    }

    /** Replaces the file in one step, so that a reader or a running program never sees half of it. */
    public static Path write(Path path, byte[] content, int mode) throws IOException {
        Path draft = Files.createTempFile(path.getParent(), ".draft", "");
        try {
            Files.setAttribute(Files.write(draft, content), "unix:mode", mode);
            return Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    public static void give(Path path, HostProcess.Identity user) throws IOException {
        Files.setAttribute(path, "unix:uid", (int) user.uid(), LinkOption.NOFOLLOW_LINKS);
        Files.setAttribute(path, "unix:gid", (int) user.gid(), LinkOption.NOFOLLOW_LINKS);
    }

    /** Removes a tree that its user may be rearranging. GNU rm descends by descriptor, so no link can lead it out. */
    public static void removeTree(Path path) throws IOException {
        Child.Result result = new Child(List.of("rm", "-rf", "--one-file-system", "--", path.toString()))
                .finish(Duration.ofMinutes(10));
        if (result.exitCode() != 0) {
            throw new IOException(result.output());
        }
    }

    public static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }
}
