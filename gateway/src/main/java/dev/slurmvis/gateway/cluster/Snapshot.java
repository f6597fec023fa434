package dev.slurmvis.gateway.cluster;

import dev.slurmvis.api.Links;
import dev.slurmvis.api.SessionStatus;
import java.util.Map;
import java.util.Optional;

/** A session at one moment. */
public record Snapshot(SessionKey key, String uid, Map<String, String> annotations, SessionStatus status) {

    /** Which tokens are good now, if any are. */
    public Optional<String> stamp() {
        return Links.stamp(status, annotations);
    }

    public int restarts() {
        return status.job() == null ? 0 : status.job().restarts();
    }
}
