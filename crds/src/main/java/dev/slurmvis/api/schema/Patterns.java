package dev.slurmvis.api.schema;

/** Shapes of text that several fields share. */
public final class Patterns {
    /** The name of a Kubernetes object. */
    public static final String OBJECT_NAME = "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$";

    /** A login name. It appears in headers, paths and ssh commands, so it holds nothing that any of them reads. */
    public static final String USER = "^[A-Za-z0-9_][-A-Za-z0-9_.@]*$";

    /** A host name or an IP address. */
    public static final String HOST = "^[A-Za-z0-9:][-A-Za-z0-9_.:]*$";

    /** One line of text. */
    public static final String LINE = "^[^\\x00-\\x1f\\x7f]*$";

    /** Anything that a process can take as an argument. */
    public static final String ARGUMENT = "^[^\\x00]*$";

    public static final String REASON = "^[A-Za-z][A-Za-z0-9]*$";

    private Patterns() {}
}
