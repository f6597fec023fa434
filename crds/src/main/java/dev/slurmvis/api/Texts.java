package dev.slurmvis.api;

/** Keeps text from elsewhere within the schema's bounds, where the API server would refuse the whole write. */
public final class Texts {
    private Texts() {}

    /** The beginning of a text, at most {@code max} characters. */
    public static String head(String text, int max) {
        return excess(text, max) <= 0 ? text : text.substring(0, text.offsetByCodePoints(0, max));
    }

    /** The end of a text, at most {@code max} characters. */
    public static String tail(String text, int max) {
        return text.substring(text.offsetByCodePoints(0, Math.max(0, excess(text, max))));
    }

    /** Without colours or any other control character but tab and newline, since it is shown in others' terminals. */
    public static String printable(String text) {
        return text.replaceAll("\\e\\[[0-9;?]*[A-Za-z]|[\\p{Cc}&&[^\t\n]]", "");
    }

    private static int excess(String text, int max) {
        return text.codePointCount(0, text.length()) - max;
    }
}
