package dev.slurmvis.gateway;

import dev.slurmvis.daemon.ConfigFile;
import dev.slurmvis.daemon.JsonLog;
import dev.slurmvis.daemon.StatusServer;
import dev.slurmvis.gateway.cluster.WatchedCluster;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the gateway. The one argument, if given, is the configuration file. */
public final class Main {
    private static final Logger LOG = LoggerFactory.getLogger(Main.class);

    private Main() {}

    public static void main(String[] args) {
        JsonLog.install("info");
        try {
            GatewayConfig config = ConfigFile.read(
                    Path.of(args.length > 0 ? args[0] : "/etc/slurmvis/gateway.yaml"), GatewayConfig.class);
            JsonLog.install(config.logLevel());
            run(config);
        } catch (IOException | RuntimeException e) {
            LOG.error("Cannot start: {}", e.getMessage(), e);
            System.exit(1);
        }
    }

    private static void run(GatewayConfig config) throws IOException {
        var metrics = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        new JvmMemoryMetrics().bindTo(metrics);
        var cluster = new WatchedCluster(new KubernetesClientBuilder().build(), config.sessionsNamespace());
        // With empty caches every token would look wrong, and pages would give up for good.
        cluster.start();
        var gateway = new Gateway(new InetSocketAddress(config.port()), config, cluster, metrics);
        // It stays ready through an outage of the API server, since the caches still let people in.
        new StatusServer(new InetSocketAddress(config.statusPort()), cluster::isWatching, () -> true, metrics);
        Runtime.getRuntime().addShutdownHook(new Thread(gateway::close));
        LOG.info("Listening on port {}", gateway.port());
    }
}
