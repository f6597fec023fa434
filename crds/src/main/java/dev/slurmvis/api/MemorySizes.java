package dev.slurmvis.api;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts of memory. Every unit is a power of 1024, as in sbatch, so {@code 16G} and {@code 16Gi} are the same. */
public final class MemorySizes {
    static final String SYNTAX = "(?i)^ *([0-9]{1,10}(?:[.][0-9]{1,3})?) *([kmgt])i?b? *$";
    static final String ADVICE = "give the memory with a unit, such as 512M, 16G or 16Gi; a bare number is ambiguous";

    private static final Pattern SPELLING = Pattern.compile(SYNTAX);
    private static final BigDecimal STEP = BigDecimal.valueOf(1024);
    private static final long MOST_MEBIBYTES = 1L << 30;

    private MemorySizes() {}

    /** Reads an amount, rounded up, or throws an {@link IllegalArgumentException} that says what to write. */
    public static int parseMebibytes(String text) {
        Matcher size = SPELLING.matcher(text);
        if (!size.matches()) {
            throw new IllegalArgumentException("\"" + text + "\" is not an amount of memory: " + ADVICE);
        }
        BigDecimal kibibytes = new BigDecimal(size.group(1))
                .multiply(STEP.pow("kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT))));
        long mebibytes = kibibytes.divide(STEP, 0, RoundingMode.CEILING).longValueExact();
        if (mebibytes == 0 || mebibytes > MOST_MEBIBYTES) {
            throw new IllegalArgumentException("\"" + text + "\" is out of range: choose from 1M to 1024T");
        }
        return (int) mebibytes;
    }

    /** Spells an amount as sbatch would. */
    public static String format(int mebibytes) {
        return mebibytes % 1024 == 0 ? mebibytes / 1024 + "G" : mebibytes + "M";
    }
}
