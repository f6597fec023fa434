package dev.slurmvis.gateway.access;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.daemon.Allowance;
import dev.slurmvis.gateway.cluster.SessionKey;
import java.time.Duration;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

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

    /** The one that failed longest ago comes first. */
    private final Map<Suspect, Allowance> suspects = new LinkedHashMap<>();

    public FailureLimit(InstantSource clock) {
        this.clock = clock;
    }

    public synchronized boolean allows(String address, SessionKey session) {
        Allowance left = suspects.get(new Suspect(address, session));
        return left == null || left.untilNext(nanos()).isZero();
    }

    public synchronized void failed(String address, SessionKey session) {
        var suspect = new Suspect(address, session);
        Allowance left = requireNonNullElse(suspects.remove(suspect), new Allowance(BURST, COST, nanos()));
        left.book(nanos());
        suspects.put(suspect, left);
        if (suspects.size() > REMEMBERED) {
            suspects.remove(suspects.keySet().iterator().next());
        }
    }

    private long nanos() {
        return TimeUnit.MILLISECONDS.toNanos(clock.millis());
    }
}
