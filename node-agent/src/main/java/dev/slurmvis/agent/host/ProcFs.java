package dev.slurmvis.agent.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code /proc}, which shows the whole node because the agent shares its PID namespace. */
public final class ProcFs {
    private static final long PF_EXITING = 0x4;
    private static final int MAX_BYTES = 4 << 20;
    private static final Pattern SPACE = Pattern.compile("\\s+");

    private final Path root;

    public ProcFs(Path root) {
        this.root = root;
    }

    /** Empty once the process has begun to exit, which is before its sockets close. */
    public Optional<HostProcess> find(int pid) {
        try {
            String stat = read(pid, "stat");
            // The name in parentheses is the process's own choice, and may hold anything.
            String[] field = SPACE.split(stat.substring(stat.lastIndexOf(')') + 2), -1);
            if ((Long.parseLong(field[6]) & PF_EXITING) != 0) {
                return Optional.empty();
            }
            String status = read(pid, "status");
            var identity = new HostProcess.Identity(
                    numbers(status, "Uid").get(0), numbers(status, "Gid").get(0), numbers(status, "Groups"));
            return Optional.of(new HostProcess(pid, Long.parseLong(field[19]), Integer.parseInt(field[1]), identity));
        } catch (IOException e) {
            // Any other error, such as a full descriptor table, must not pass for the end of a session.
            if (Files.exists(file(pid, "stat"))) {
                throw new UncheckedIOException(e);
            }
            return Optional.empty();
        }
    }

    /** The first of root's processes whose name matches. */
    public Optional<Integer> findDaemon(String name) throws IOException {
        return pids().filter(pid -> readIfThere(pid, "comm").strip().matches(name))
                .filter(pid -> find(pid)
                        .filter(process -> process.identity().uid() == 0)
                        .isPresent())
                .findFirst();
    }

    /** The processes in a container's cgroup. CRI-O's monitor has one of nearly the same name, and is not among them. */
    public List<Integer> inCgroup(String containerId) throws IOException {
        Pattern own = Pattern.compile("(?<!conmon-)" + Pattern.quote(containerId));
        return pids().filter(pid -> own.matcher(readIfThere(pid, "cgroup")).find())
                .toList();
    }

    private Stream<Integer> pids() throws IOException {
        return HostFiles.list(root).stream()
                .map(entry -> entry.getFileName().toString())
                .filter(entry -> entry.matches("\\d+"))
                .map(Integer::valueOf);
    }

    private String readIfThere(int pid, String name) {
        try {
            return read(pid, name);
        } catch (IOException ended) {
            return "";
        }
    }

    public boolean isAlive(HostProcess process) {
        return find(process.pid()).filter(process::isSame).isPresent();
    }

    /** The environment that the process started with. It is the process's word, not the kernel's. */
    public Map<String, String> environment(int pid) throws IOException {
        Map<String, String> environment = new HashMap<>();
        for (String entry : read(pid, "environ").split("\0", -1)) {
            int equals = entry.indexOf('=');
            if (equals > 0) {
                environment.put(entry.substring(0, equals), entry.substring(equals + 1));
            }
        }
        return environment;
    }

    public String read(int pid, String name) throws IOException {
        try (InputStream in = Files.newInputStream(file(pid, name))) {
            return new String(in.readNBytes(MAX_BYTES), UTF_8);
        }
    }

    public Path file(int pid, String name) {
        return root.resolve(pid + "/" + name);
    }

    /** A path as the node itself sees it. */
    public Path onHost(String absolutePath) {
        return file(1, "root" + absolutePath);
    }

    private static List<Long> numbers(String status, String key) {
        int start = status.indexOf("\n" + key + ":") + key.length() + 2;
        return SPACE.splitAsStream(status.substring(start, status.indexOf('\n', start)))
                .filter(word -> !word.isEmpty())
                .map(Long::valueOf)
                .toList();
    }
}
