package dev.slurmvis.e2e.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Measurements of one thing. */
public final class Figures {
    private static final Path TABLE = Path.of("e2e/target/bench.md");

    private final List<Double> values = new ArrayList<>();

    public void add(double value) {
        values.add(value);
    }

    public void addSeconds(Instant from, Instant to) {
        add(seconds(from, to));
    }

    static double seconds(Instant from, Instant to) {
        return Duration.between(from, to).toNanos() / 1e9;
    }

    static double secondsSince(Instant start) {
        return seconds(start, Instant.now());
    }

    /** By nearest rank. */
    double percentile(int percent) {
        return values.stream().sorted().toList().get((int) Math.ceil(values.size() * percent / 100.0) - 1);
    }

    double median() {
        return percentile(50);
    }

    @Override
    public String toString() {
        return "%.2f (%.2f)".formatted(median(), percentile(95));
    }

    /** A row with nothing to compare. */
    public static void row(String what, Object slurmvis) throws IOException {
        row(what, slurmvis instanceof Double number ? "%.2f".formatted(number) : slurmvis, "", "", "");
    }

    /** Adds a row to the table that {@code e2e/lab bench} prints. */
    static void row(String what, Object slurmvis, Object script, Object bare, String comparison) throws IOException {
        Files.writeString(
                TABLE,
                "| %s | %s | %s | %s | %s |\n".formatted(what, slurmvis, script, bare, comparison),
                StandardOpenOption.APPEND);
    }
}
