package dev.slurmvis.plugin.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slurmvis.plugin.Failure;
import dev.slurmvis.plugin.local.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Runs kubectl, so that every kubeconfig, sign-in helper and proxy works here exactly as it does there. It tells the user
 * of its own errors.
 */
public record Kubectl(List<String> options) {

    /** The same, with an option that a later one of the user's overrides. */
    public Kubectl withDefault(String option) {
        List<String> all = new ArrayList<>(options);
        all.add(0, option);
        return new Kubectl(all);
    }

    public String read(String... args) throws IOException {
        return outputOf(start(args));
    }

    /** For a command whose failure the caller explains, or waits out. */
    public Optional<String> tryRead(String... args) throws IOException {
        Process process = Programs.start(command(args).redirectError(Redirect.DISCARD));
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return Programs.await(process) == 0 ? Optional.of(output) : Optional.empty();
    }

    public String send(String input, String... args) throws IOException {
        Process process = Programs.start(command(args).redirectInput(Redirect.PIPE));
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        return outputOf(process);
    }

    /** Lets kubectl print for itself. */
    public void show(String... args) {
        requireSuccess(Programs.start(command(args).redirectOutput(Redirect.INHERIT)));
    }

    /** Reads lines as they come, up to the first that is wanted. Empty if kubectl ends before it. */
    public Optional<String> follow(Predicate<String> wanted, String... args) throws IOException {
        Process process = start(args);
        try (BufferedReader output = process.inputReader(UTF_8)) {
            return output.lines().filter(wanted).findFirst();
        } finally {
            process.destroy();
        }
    }

    Process start(String... args) {
        return Programs.start(command(args));
    }

    static void requireSuccess(Process process) {
        if (Programs.await(process) != 0) {
            throw Failure.alreadyTold();
        }
    }

    private static String outputOf(Process process) throws IOException {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        requireSuccess(process);
        return output;
    }

    private ProcessBuilder command(String... args) {
        List<String> words = new ArrayList<>(List.of("kubectl"));
        words.addAll(options);
        words.addAll(List.of(args));
        return new ProcessBuilder(words).redirectInput(Redirect.INHERIT).redirectError(Redirect.INHERIT);
    }
}
