package dev.slurmvis.agent.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.slurmvis.agent.display.Xauthority;
import dev.slurmvis.agent.host.Fifo;
import dev.slurmvis.agent.host.HostFiles;
import dev.slurmvis.agent.host.HostProcess;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/**
 * A run's folders. Root owns the top one and makes every entry in it, so the user can change what some files hold but
 * cannot put a link or a pipe in their place. The agent never looks inside {@code runtime} or the scratch folder.
 */
public record RunFolder(Path path, Path scratch) {
    private static final int MAX_REPORT_BYTES = 16 << 10;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    /** The files in which the session's own processes answer. What they hold is the user's word. */
    public enum Report {
        DISPLAY,
        RENDERER,
        RESOLUTION,
        VNC_PORT,
        RELAY,
        ERROR,
        OUTCOME;

        String fileName() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public void create(RunRecord run, Progress progress) throws IOException {
        HostProcess.Identity user = run.process().identity();
        HostFiles.folder(path, 0711);
        HostFiles.folder(empty(), 0555);
        HostFiles.give(HostFiles.folder(runtime(), 0700), user);
        for (Report report : Report.values()) {
            writeForUser(file(report), new byte[0], user);
        }
        writeForUser(xauthority(), Xauthority.create(), user);
        if (run.plan().app().script() != null) {
            writeForUser(script(), run.plan().app().script().getBytes(UTF_8), user);
        }
        control().create();
        HostFiles.give(control().path(), user);
        HostFiles.write(passwd(), run.checkIn().account().passwdFile(user).getBytes(UTF_8), 0644);
        HostFiles.write(group(), run.checkIn().account().groupFile(user).getBytes(UTF_8), 0644);

        // Xorg wants this one to be root's. It is made before the user has the folder above.
        HostFiles.folder(scratch, 0700);
        HostFiles.folder(scratch.resolve(".X11-unix"), 01777);
        HostFiles.give(scratch, user);

        // Last, so that a folder with a record is a whole one.
        save(progress);
        HostFiles.write(path.resolve("record.json"), JSON.writeValueAsBytes(run), 0600);
    }

    /** The record goes first, for the same reason. */
    public void remove() throws IOException {
        Files.deleteIfExists(path.resolve("record.json"));
        HostFiles.removeTree(scratch);
        HostFiles.removeTree(path);
    }

    public Optional<RunRecord> loadRecord() throws IOException {
        Path file = path.resolve("record.json");
        return Files.exists(file) ? Optional.of(JSON.readValue(file.toFile(), RunRecord.class)) : Optional.empty();
    }

    public Progress loadProgress() throws IOException {
        return JSON.readValue(path.resolve("progress.json").toFile(), Progress.class);
    }

    public void save(Progress progress) throws IOException {
        HostFiles.write(path.resolve("progress.json"), JSON.writeValueAsBytes(progress), 0600);
    }

    public void writeXorgConfig(String text) throws IOException {
        HostFiles.write(path.resolve("xorg.conf"), text.getBytes(UTF_8), 0644);
    }

    public String read(Report report) throws IOException {
        try (InputStream in = Files.newInputStream(file(report), LinkOption.NOFOLLOW_LINKS)) {
            return new String(in.readNBytes(MAX_REPORT_BYTES), UTF_8);
        }
    }

    /** The report without its last newline, once that has been written and if the rest has the given form. */
    public Optional<String> read(Report report, String form) throws IOException {
        String text = read(report);
        return Optional.of(text)
                .filter(all -> all.endsWith("\n"))
                .map(all -> all.substring(0, all.length() - 1))
                .filter(all -> all.matches(form));
    }

    public Path file(Report report) {
        return path.resolve(report.fileName());
    }

    public Path reversePort() {
        return path.resolve("reverse-port");
    }

    public Fifo control() {
        return new Fifo(path.resolve("control"));
    }

    public Path runtime() {
        return path.resolve("runtime");
    }

    public Path xauthority() {
        return path.resolve("Xauthority");
    }

    public Path script() {
        return path.resolve("script");
    }

    public Path passwd() {
        return path.resolve("passwd");
    }

    public Path group() {
        return path.resolve("group");
    }

    public Path empty() {
        return path.resolve("empty");
    }

    public static void writeForUser(Path file, byte[] content, HostProcess.Identity user) throws IOException {
        HostFiles.give(HostFiles.write(file, content, 0600), user);
    }
}
