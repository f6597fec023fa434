package dev.slurmvis.gateway.visit;

import dev.slurmvis.gateway.access.FailureLimit;
import dev.slurmvis.gateway.cluster.Cluster;
import dev.slurmvis.gateway.cluster.SessionKey;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.channel.Channel;
import io.netty.handler.timeout.IdleStateHandler;
import java.util.HashMap;
import java.util.Map;

/** What all sockets share. */
public final class Reception {
    /** Room for a class that watches, two sockets each, while no one session can use up the gateway. */
    private static final int SOCKETS_PER_SESSION = 128;

    /** Below the 30 or 60 seconds after which proxies drop a quiet connection. */
    private static final int PING_SECONDS = 20;

    final Cluster cluster;
    final FailureLimit failures;
    final MeterRegistry metrics;
    private final Map<SessionKey, Integer> sockets = new HashMap<>();

    public Reception(Cluster cluster, FailureLimit failures, MeterRegistry metrics) {
        this.cluster = cluster;
        this.failures = failures;
        this.metrics = metrics;
    }

    /** Takes over a channel that has just become a WebSocket. */
    public void receive(Channel channel, String address, SessionKey key, Service.Factory purpose) {
        channel.pipeline()
                .addLast(new IdleStateHandler(PING_SECONDS, 0, 0), new Visitor(this, channel, address, key, purpose));
    }

    synchronized boolean takeSeat(SessionKey key) {
        boolean free = sockets.getOrDefault(key, 0) < SOCKETS_PER_SESSION;
        if (free) {
            sockets.merge(key, 1, Integer::sum);
        }
        return free;
    }

    synchronized void freeSeat(SessionKey key) {
        sockets.computeIfPresent(key, (same, taken) -> taken == 1 ? null : taken - 1);
    }
}
