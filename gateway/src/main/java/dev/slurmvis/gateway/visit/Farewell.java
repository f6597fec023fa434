package dev.slurmvis.gateway.visit;

/** Why the gateway closes a socket. The codes are 4000 plus the HTTP status of the same meaning. */
public enum Farewell {
    FINISHED(1000, "The session closed the connection"),
    MALFORMED(4400, "The client broke the protocol"),
    REFUSED(4401, "This token does not open this session"),
    VIEW_ONLY(4403, "A view-only token does not open this"),
    SILENT(4408, "The client stopped answering"),
    NOT_READY(4409, "The session has no such endpoint now"),
    REVOKED(4410, "The run has ended, or its tokens have been replaced"),
    TOO_MANY(4429, "Too many failures or connections; try again shortly"),
    UNREACHABLE(4502, "The gateway cannot reach the session's node");

    final int code;
    final String reason;

    Farewell(int code, String reason) {
        this.code = code;
        this.reason = reason;
    }
}
