package dev.slurmvis.agent.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A program that the agent runs, with a limit on its time and on its output. */
public final class Child {
    private static final int MAX_OUTPUT = 64 << 10;

    private final Process process;

    /** The output holds standard error, too. */
    public record Result(int exitCode, String output) {}

    public Child(List<String> command) throws IOException {
        this(command, Map.of());
    }

    public Child(List<String> command, Map<String, String> moreEnvironment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(moreEnvironment);
        process = builder.start();
    }

    /** The command for another of the agent's classes, in a small JVM of its own. */
    public static List<String> java(Class<?> main, String heap) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                heap,
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-XX:ErrorFile=/dev/null",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName());
    }

    /** Runs a probe inside a job's cgroups. The probe must wait for a byte on its input before it looks. */
    public static Result probe(List<String> command, Cgroups cgroups, int jobPid, Duration limit) throws IOException {
        Child child = new Child(command);
        try {
            cgroups.join((int) child.process.pid(), jobPid);
        } catch (IOException e) {
            child.process.destroyForcibly();
            throw e;
        }
        return child.release().finish(limit);
    }

    public Child release() throws IOException {
        try (OutputStream input = process.getOutputStream()) {
            input.write('\n');
        }
        return this;
    }

    /** A program that is still running at the limit is killed, and so has exit code 137. */
    public Result finish(Duration limit) throws IOException {
        CompletableFuture<Process> exit = process.onExit().orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS);
        var unused = exit.exceptionally(late -> {
            process.toHandle().destroyForcibly();
            return process;
        });
        try (InputStream in = process.getInputStream()) {
            String output = new String(in.readNBytes(MAX_OUTPUT), UTF_8);
            in.transferTo(OutputStream.nullOutputStream());
            return new Result(process.onExit().join().exitValue(), output);
        }
    }
}
