package dev.slurmvis.api;

/** Where a session is in its life. The constants are spelled as the API spells them. */
public enum Phase {
    Pending,
    Queued,
    Starting,
    Running,
    Suspended,
    Stopped,
    Completed,
    Failed;

    /** Whether the session holds nothing and waits for nothing. */
    public boolean finished() {
        return this == Stopped || this == Completed || this == Failed;
    }
}
