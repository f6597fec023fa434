package dev.slurmvis.gateway.access;

import dev.slurmvis.gateway.cluster.SessionKey;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Lets an address fail at a session ten times, and then once in every three seconds. Sessions are counted apart, because
 * a whole campus may share one address.
 */
public final class FailureLimit {
    public static final int BURST = 10;
    static final Duration COST = Duration.ofSeconds(3);
    private static final int REMEMBERED = 10_000;

    private record Suspect(String address, SessionKey session) {}

    private final InstantSource clock;

    /** When each suspect's failures will have been paid off. The one that failed longest ago comes first. */
    private final Map<Suspect, Instant> clearAt = new LinkedHashMap<>();

    public FailureLimit(InstantSource clock) {
        this.clock = clock;
    }

    public synchronized boolean allows(String address, SessionKey session) {
        Instant clear = clearAt.getOrDefault(new Suspect(address, session), Instant.MIN);
        return !clear.isAfter(clock.instant().plus(COST.multipliedBy(BURST - 1)));
    }

    public synchronized void failed(String address, SessionKey session) {
        var suspect = new Suspect(address, session);
        Instant now = clock.instant();
        Instant clear = clearAt.remove(suspect);
        clearAt.put(suspect, (clear == null || clear.isBefore(now) ? now : clear).plus(COST));
        if (clearAt.size() > REMEMBERED) {
            clearAt.remove(clearAt.keySet().iterator().next());
        }
    }
}
