package dev.slurmvis.gateway;

import dev.slurmvis.gateway.access.Callers;
import dev.slurmvis.gateway.access.FailureLimit;
import dev.slurmvis.gateway.access.Targets;
import dev.slurmvis.gateway.cluster.Cluster;
import dev.slurmvis.gateway.cluster.Resizer;
import dev.slurmvis.gateway.http.Assets;
import dev.slurmvis.gateway.http.Listener;
import dev.slurmvis.gateway.http.Router;
import dev.slurmvis.gateway.page.PageFeed;
import dev.slurmvis.gateway.relay.Dialer;
import dev.slurmvis.gateway.relay.Relays;
import dev.slurmvis.gateway.visit.Reception;
import dev.slurmvis.gateway.visit.Service;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.InstantSource;
import java.util.Map;

/** Puts the parts together, and serves until it is closed. */
final class Gateway implements AutoCloseable {
    private final Resizer resizer;
    private final Dialer dialer = new Dialer();
    private final Listener listener;

    Gateway(InetSocketAddress address, GatewayConfig config, Cluster cluster, MeterRegistry metrics)
            throws IOException {
        InstantSource clock = InstantSource.system();
        resizer = new Resizer(cluster, clock);
        var relays = new Relays(new Targets(cluster, config.firstVncPort()), dialer, resizer, metrics);
        Map<String, Service.Factory> sockets = Map.of(
                "events",
                visit -> new PageFeed(visit, resizer, clock),
                "vnc",
                relays::desktop,
                "vnc-password",
                relays::desktopBehindPassword,
                "paraview",
                relays::paraView);
        var reception = new Reception(cluster, new FailureLimit(clock), metrics);
        var callers = new Callers(config.url(), config.proxies());
        var assets = new Assets();
        listener = new Listener(
                address, config.maxConnections(), () -> new Router(assets, callers, reception, sockets), metrics);
    }

    int port() {
        return listener.port();
    }

    @Override
    public void close() {
        listener.close();
        dialer.close();
        resizer.close();
    }
}
