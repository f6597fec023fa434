package dev.slurmvis.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program to run on the machine that runs the tests. */
public record Command(List<String> words, String input, Duration timeout) {

    /** What a command left behind. */
    public record Result(List<String> command, int exitCode, String stdout, String stderr) {
        public boolean succeeded() {
            return exitCode == 0;
        }

        /** Its standard output, stripped. Fails the test unless the command succeeded. */
        public String output() {
            if (!succeeded()) {
                throw new AssertionError("A command failed: " + this);
            }
            return stdout.strip();
        }

        /** Its standard error, stripped. Fails the test if the command succeeded. */
        public String error() {
            if (succeeded()) {
                throw new AssertionError("A command succeeded that should not have: " + this);
            }
            return stderr.strip();
        }
    }

    public static Command of(String... words) {
        return new Command(List.of(words), "", Duration.ofMinutes(5));
    }

    public Command with(String... more) {
        return new Command(Stream.concat(words.stream(), Stream.of(more)).toList(), input, timeout);
    }

    public Command reading(String text) {
        return new Command(words, text, timeout);
    }

    public Command within(Duration limit) {
        return new Command(words, input, limit);
    }

    public Result run(String... more) {
        try {
            return with(more).execute();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while running " + words, e);
        }
    }

    // Files instead of pipes: none fills up, and none is held open by a process that the command leaves running.
    private Result execute() throws IOException, InterruptedException {
        Path in = Files.writeString(Files.createTempFile("lab", ".in"), input);
        Path out = Files.createTempFile("lab", ".out");
        Path err = Files.createTempFile("lab", ".err");
        Process process = new ProcessBuilder(words)
                .redirectInput(in.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            if (!process.waitFor(timeout.toSeconds(), TimeUnit.SECONDS)) {
                throw new AssertionError(words + " still ran after " + timeout + ":\n" + text(out) + text(err));
            }
            return new Result(words, process.exitValue(), text(out), text(err));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            for (Path file : List.of(in, out, err)) {
                Files.delete(file);
            }
        }
    }

    private static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
