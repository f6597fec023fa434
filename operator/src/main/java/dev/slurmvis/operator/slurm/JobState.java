package dev.slurmvis.operator.slurm;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A job's base state, with those of Slurm's flags that matter to a session. */
public record JobState(String base, List<String> flags) {
    public static final JobState PENDING = parse("PENDING");
    public static final JobState RUNNING = parse("RUNNING");

    private static final Set<String> ENDED = Set.of(
            "COMPLETED",
            "CANCELLED",
            "FAILED",
            "TIMEOUT",
            "NODE_FAIL",
            "PREEMPTED",
            "BOOT_FAIL",
            "DEADLINE",
            "OUT_OF_MEMORY");

    /** Reads what {@link #toString} wrote. */
    public static JobState parse(String text) {
        return of(List.of(text.split("\\+", -1)));
    }

    static JobState of(List<String> words) {
        return new JobState(
                words.isEmpty() ? "UNKNOWN" : words.get(0),
                Stream.of("COMPLETING", "CONFIGURING", "STOPPED")
                        .filter(words::contains)
                        .toList());
    }

    public boolean is(String name) {
        return base.equals(name);
    }

    public boolean pending() {
        return is("PENDING");
    }

    /** By {@code scontrol suspend} or by SIGSTOP. */
    public boolean suspended() {
        return is("SUSPENDED") || (is("RUNNING") && flags.contains("STOPPED"));
    }

    /** A state that this release does not know has not ended: only proof ends a session. */
    public boolean ended() {
        return ENDED.contains(base);
    }

    /** Processes of the job, or of its previous run, may still be alive. */
    public boolean completing() {
        return flags.contains("COMPLETING");
    }

    /** Its nodes are being powered up. */
    public boolean configuring() {
        return flags.contains("CONFIGURING");
    }

    @Override
    public String toString() {
        return Stream.concat(Stream.of(base), flags.stream()).collect(Collectors.joining("+"));
    }
}
