package dev.slurmvis.api;

/** Makes text from elsewhere fit for where it goes: the schema's bounds, a terminal or a shell. */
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

    /** One word for a POSIX shell, whatever the text holds. */
    public static String quotedForShell(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    private static int excess(String text, int max) {
        return text.codePointCount(0, text.length()) - max;
    }
}
