package dev.slurmvis.api;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The size of a screen, within what drivers and VNC servers are known to bear. */
public record Resolution(int width, int height) {
    public static final int MIN_WIDTH = 320;
    public static final int MIN_HEIGHT = 200;
    public static final int MAX_SIDE = 8192;

    static final String SYNTAX = "^ *([0-9]{1,5}) *[xX×*] *([0-9]{1,5}) *$";
    static final String ADVICE = "write a resolution as WIDTHxHEIGHT, such as 1920x1080";
    private static final Pattern SPELLING = Pattern.compile(SYNTAX);

    public Resolution {
        if (width < MIN_WIDTH || height < MIN_HEIGHT || width > MAX_SIDE || height > MAX_SIDE) {
            throw new IllegalArgumentException("%dx%d is out of range: choose from %dx%d to %dx%d"
                    .formatted(width, height, MIN_WIDTH, MIN_HEIGHT, MAX_SIDE, MAX_SIDE));
        }
    }

    /** The allowed size that is nearest to a window's. */
    public static Resolution nearest(int width, int height) {
        return new Resolution(
                Math.max(MIN_WIDTH, Math.min(MAX_SIDE, width)), Math.max(MIN_HEIGHT, Math.min(MAX_SIDE, height)));
    }

    /** Reads {@code 1920x1080}, or throws an {@link IllegalArgumentException} that says what to write. */
    public static Resolution parse(String text) {
        Matcher size = SPELLING.matcher(text);
        if (!size.matches()) {
            throw new IllegalArgumentException("\"" + text + "\" is not a resolution: " + ADVICE);
        }
        return new Resolution(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)));
    }

    @Override
    public String toString() {
        return width + "x" + height;
    }
}
