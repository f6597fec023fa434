package dev.slurmvis.agent.failure;

import dev.slurmvis.api.Texts;

/** A session cannot be made right on this node. Anything that may pass by itself is an IOException instead. */
public final class SessionFailure extends Exception {
    private final NodeReason reason;

    /** The message is for the session's user: what happened, then what to do. */
    public SessionFailure(NodeReason reason, String message) {
        super(Texts.printable(message));
        this.reason = reason;
    }

    public NodeReason reason() {
        return reason;
    }

    public String message() {
        return String.valueOf(getMessage());
    }
}
