package dev.slurmvis.plugin.local;

/** Results go to standard output and everything else to standard error, so that scripts can read the one. */
public final class Terminal {
    private Terminal() {}

    public static void result(String text) {
        System.out.println(plain(text));
    }

    public static void say(String text) {
        System.err.println(plain(text));
    }

    /** A status quotes programs and people, whose text must not steer the terminal. */
    static String plain(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\n\t]]", "?");
    }
}
