package dev.slurmvis.operator.lifecycle;

import dev.slurmvis.api.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** A reason in one word, and in full. */
public record Explanation(String reason, String message) {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

    Explanation and(String more) {
        return more.isEmpty() ? this : new Explanation(reason, message + " " + more);
    }

    static String time(Instant time) {
        return TIME.format(time);
    }

    static String minutes(int minutes) {
        return Durations.format(Duration.ofMinutes(minutes));
    }
}
