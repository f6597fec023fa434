package dev.slurmvis.operator;

import dev.slurmvis.api.SessionSpec;
import dev.slurmvis.daemon.ConfigFile;
import dev.slurmvis.daemon.JsonLog;
import dev.slurmvis.daemon.LeanStore;
import dev.slurmvis.daemon.StatusServer;
import dev.slurmvis.operator.lifecycle.Decider;
import dev.slurmvis.operator.mail.SmtpMailer;
import dev.slurmvis.operator.plan.InvalidSpecException;
import dev.slurmvis.operator.plan.Planner;
import dev.slurmvis.operator.session.Caretaker;
import dev.slurmvis.operator.session.Errands;
import dev.slurmvis.operator.session.JobPoller;
import dev.slurmvis.operator.session.KubernetesSecrets;
import dev.slurmvis.operator.session.Performer;
import dev.slurmvis.operator.session.Reporter;
import dev.slurmvis.operator.session.SessionReconciler;
import dev.slurmvis.operator.session.Sessions;
import dev.slurmvis.operator.session.WorkerThreads;
import dev.slurmvis.operator.slurm.HttpClients;
import dev.slurmvis.operator.slurm.RestSlurm;
import dev.slurmvis.operator.slurm.Restd;
import dev.slurmvis.operator.slurm.Slurm;
import dev.slurmvis.operator.tenant.AccessSecrets;
import dev.slurmvis.operator.tenant.TenantReconciler;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.config.LeaderElectionConfigurationBuilder;
import io.javaoperatorsdk.operator.processing.retry.GenericRetry;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.InstantSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the operator. The one argument, if given, is the configuration file. */
public final class Main {
    private static final Logger LOG = LoggerFactory.getLogger(Main.class);
    private static final String LEASE = "slurmvis-operator";

    private Main() {}

    public static void main(String[] args) {
        // The SDK would add a dozen fields to each line of the log, some of them left over from other sessions.
        System.setProperty("JAVA_OPERATOR_SDK_USE_MDC", "false");
        JsonLog.install("info");
        try {
            OperatorConfig config = ConfigFile.read(
                    Path.of(args.length > 0 ? args[0] : "/etc/slurmvis/operator.yaml"), OperatorConfig.class);
            JsonLog.install(config.logLevel());
            Planner.resolve(SessionSpec.EMPTY, null, null, config.defaults());
            run(config);
        } catch (InvalidSpecException e) {
            LOG.error("The chart's defaults are not valid: {}", e.getMessage());
            System.exit(1);
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            LOG.error("Cannot start: {}", e.getMessage(), e);
            System.exit(1);
        }
    }

    private static void run(OperatorConfig config) throws IOException, GeneralSecurityException {
        InstantSource clock = InstantSource.system();
        PrometheusMeterRegistry metrics = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        new JvmMemoryMetrics().bindTo(metrics);
        KubernetesClient kubernetes = new KubernetesClientBuilder().build();
        OperatorConfig.SlurmSettings settings = config.slurm();
        Slurm slurm = new RestSlurm(
                new Restd(
                        settings.urls(),
                        HttpClients.create(Duration.ofSeconds(settings.timeoutSeconds()), settings.caFile()),
                        config.tokens(clock),
                        settings.maxCallsPerSecond(),
                        metrics),
                config.jobScript());

        Sessions sessions = new Sessions();
        AccessSecrets accessSecrets = new AccessSecrets();
        JobPoller poller = new JobPoller(slurm, settings.slurmUser(), sessions, clock, metrics);
        WorkerThreads workers = new WorkerThreads();
        Errands errands = new Errands(
                new Performer(
                        slurm,
                        new KubernetesSecrets(kubernetes, config.sessions().namespace()),
                        config.mail() == null ? null : new SmtpMailer(config.mail()),
                        clock),
                workers,
                clock);

        String identity = InetAddress.getLocalHost().getHostName();
        Operator operator = new Operator(overrides -> overrides
                .withKubernetesClient(kubernetes)
                .withCloseClientOnStop(false)
                .withConcurrentReconciliationThreads(SessionReconciler.THREADS)
                .withLeaderElectionConfiguration(LeaderElectionConfigurationBuilder.aLeaderElectionConfiguration(LEASE)
                        .withLeaseNamespace(config.namespace())
                        .withIdentity(identity)
                        .build()));
        // An outage of the API server may be long, and nothing else would bring a session back to mind.
        GenericRetry forEver = new GenericRetry()
                .setInitialInterval(200)
                .setIntervalMultiplier(2)
                .setMaxInterval(30_000)
                .withoutMaxAttempts();
        operator.register(
                new SessionReconciler(
                        new Decider(config.site()),
                        sessions,
                        poller,
                        errands,
                        new Reporter(kubernetes, metrics),
                        accessSecrets,
                        clock),
                overrides -> overrides
                        .withRetry(forEver)
                        .withItemStore(new LeanStore<>(session -> {}))
                        .withInformerListLimit(LeanStore.PAGE));
        operator.register(
                new TenantReconciler(config.site(), config.tenantRole(), accessSecrets, clock),
                overrides -> overrides.withRetry(forEver));

        new StatusServer(
                new InetSocketAddress(config.statusPort()),
                () -> !operator.getRuntimeInfo().isStarted() || poller.isAlive(),
                () -> operator.getRuntimeInfo().isStarted()
                        && operator.getRuntimeInfo().allEventSourcesAreHealthy(),
                metrics);
        poller.start(Duration.ofMillis(settings.pollMillis()));
        new Caretaker(kubernetes, config.sessions().namespace(), sessions, poller, slurm, settings.slurmUser())
                .start(() -> holdsLease(kubernetes, config.namespace(), identity));
        operator.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            operator.stop();
            if (workers.stop()) {
                resign(kubernetes, config.namespace(), identity);
            }
        }));
        LOG.info("Started as {}; sessions are handled while it holds the lease {}", identity, LEASE);
    }

    private static boolean holdsLease(KubernetesClient kubernetes, String namespace, String identity) {
        var lease = kubernetes.leases().inNamespace(namespace).withName(LEASE).get();
        return lease != null && identity.equals(lease.getSpec().getHolderIdentity());
    }

    /** The SDK lets the lease run out, which would stall every upgrade by its length. */
    private static void resign(KubernetesClient kubernetes, String namespace, String identity) {
        try {
            kubernetes
                    .leases()
                    .inNamespace(namespace)
                    .withName(LEASE)
                    .patch(PatchContext.of(PatchType.JSON), """
                    [{"op": "test", "path": "/spec/holderIdentity", "value": "%s"},
                     {"op": "replace", "path": "/spec/holderIdentity", "value": ""}]""".formatted(identity));
        } catch (KubernetesClientException notTheLeader) {
            LOG.debug("Left the lease as it is", notTheLeader);
        }
    }
}
