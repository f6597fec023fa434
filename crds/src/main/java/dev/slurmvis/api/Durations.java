package dev.slurmvis.api;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Lengths of time, as Slurm users and as Kubernetes users spell them. */
public final class Durations {
    private static final String AMOUNT =
            "([0-9]{1,8}(?:[.][0-9]{1,3})?) *(days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s) *";
    private static final String CLOCK = "[0-9]{1,4}-[0-9]{1,4}(?::[0-9]{1,2}){0,2}|[0-9]{1,6}(?::[0-9]{1,2}){1,2}";
    private static final String NEVER = "never|none|off|0";

    static final String SYNTAX = "(?i)^ *(?:(?:" + AMOUNT + "){1,4}|" + CLOCK + ") *$";
    static final String SYNTAX_OR_NEVER = SYNTAX + "|^ *(?:" + NEVER + ") *$";
    static final String ADVICE = "give the time with units, such as 90m or 2h30m, or as sbatch spells it,"
            + " such as 2:00:00 or 1-12; a bare number is ambiguous";

    private static final Pattern SPELLING = Pattern.compile(SYNTAX);
    private static final Pattern AMOUNTS = Pattern.compile(AMOUNT);
    private static final Duration LONGEST = Duration.ofDays(365);

    private static final String UNITS = "dhms";
    private static final long[] UNIT_SECONDS = {86_400, 3_600, 60, 1};

    private Durations() {}

    /** Reads a positive time, or throws an {@link IllegalArgumentException} that says what to write. */
    public static Duration parse(String text) {
        Duration time = read(text);
        if (time.isZero()) {
            throw new IllegalArgumentException("\"" + text + "\" is no time at all: give a time above zero");
        }
        return time;
    }

    /** Like {@link #parse}, but {@code never} and zero are allowed, and give no time. */
    public static Optional<Duration> parseOrNever(String text) {
        boolean never = text.strip().toLowerCase(Locale.ROOT).matches(NEVER);
        return never ? Optional.empty() : Optional.of(read(text)).filter(time -> !time.isZero());
    }

    /** Spells a time in whole seconds, such as {@code 1d12h} or {@code 2h30m}. */
    public static String format(Duration time) {
        StringBuilder text = new StringBuilder();
        long left = time.toSeconds();
        for (int unit = 0; unit < UNIT_SECONDS.length; unit++) {
            if (left >= UNIT_SECONDS[unit]) {
                text.append(left / UNIT_SECONDS[unit]).append(UNITS.charAt(unit));
                left %= UNIT_SECONDS[unit];
            }
        }
        return text.isEmpty() ? "0s" : text.toString();
    }

    private static Duration read(String text) {
        if (!SPELLING.matcher(text).matches()) {
            throw new IllegalArgumentException("\"" + text + "\" is not a time: " + ADVICE);
        }
        String clean = text.strip().toLowerCase(Locale.ROOT);
        Duration time = Duration.ofSeconds(clean.matches(CLOCK) ? clockSeconds(clean) : unitSeconds(clean));
        if (time.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("\"" + text + "\" is longer than a year");
        }
        return time;
    }

    /** As in sbatch: with a dash the fields count down from days, and without one they end at seconds. */
    private static long clockSeconds(String text) {
        String[] fields = text.split("[-:]", -1);
        int firstUnit = text.contains("-") ? 0 : UNIT_SECONDS.length - fields.length;
        return IntStream.range(0, fields.length)
                .mapToLong(i -> Long.parseLong(fields[i]) * UNIT_SECONDS[firstUnit + i])
                .sum();
    }

    private static long unitSeconds(String text) {
        BigDecimal seconds = BigDecimal.ZERO;
        int previous = -1;
        for (Matcher amount = AMOUNTS.matcher(text); amount.find(); ) {
            int unit = UNITS.indexOf(amount.group(2).charAt(0));
            if (unit <= previous) {
                throw new IllegalArgumentException("\"" + text + "\" repeats a unit or has them out of order");
            }
            previous = unit;
            seconds = seconds.add(new BigDecimal(amount.group(1)).multiply(BigDecimal.valueOf(UNIT_SECONDS[unit])));
        }
        return seconds.setScale(0, RoundingMode.CEILING).longValueExact();
    }
}
