package dev.slurmvis.agent;

import static java.util.Objects.requireNonNull;

import dev.slurmvis.agent.checkin.AgentSocket;
import dev.slurmvis.agent.cluster.LeanClient;
import dev.slurmvis.agent.config.AgentConfig;
import dev.slurmvis.agent.config.ThisNode;
import dev.slurmvis.agent.doctor.Examination;
import dev.slurmvis.agent.doctor.FitnessPublisher;
import dev.slurmvis.agent.gpu.GpuWatch;
import dev.slurmvis.agent.gpu.JobGpus;
import dev.slurmvis.agent.gpu.Nvml;
import dev.slurmvis.agent.host.Cgroups;
import dev.slurmvis.agent.host.FolderEvents;
import dev.slurmvis.agent.host.HostFiles;
import dev.slurmvis.agent.host.ProcFs;
import dev.slurmvis.agent.host.Programs;
import dev.slurmvis.agent.host.TcpTable;
import dev.slurmvis.agent.pod.SessionPods;
import dev.slurmvis.agent.run.Chores;
import dev.slurmvis.agent.run.Reception;
import dev.slurmvis.agent.run.Runs;
import dev.slurmvis.agent.run.Surroundings;
import dev.slurmvis.daemon.ConfigFile;
import dev.slurmvis.daemon.JsonLog;
import dev.slurmvis.daemon.StatusServer;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the agent. It needs no shutdown: sessions do not depend on it, and its successor finds them under /run. */
public final class Main {
    private static final Logger LOG = LoggerFactory.getLogger(Main.class);

    private Main() {}

    public static void main(String[] args) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            LOG.error("The thread {} died", thread.getName(), error);
            System.exit(1);
        });
        AgentConfig config = ConfigFile.read(Path.of(args[0]), AgentConfig.class);
        JsonLog.install(config.logLevel());

        ProcFs proc = new ProcFs(Path.of("/proc"));
        Cgroups cgroups = new Cgroups(proc, Path.of("/host/sys/fs/cgroup"));
        ThisNode node = new ThisNode(
                System.getenv("NODE_NAME"),
                Files.readString(Path.of("/proc/sys/kernel/hostname")).strip(),
                System.getenv("NODE_IP"));
        KubernetesClient kubernetes = LeanClient.create();
        Nvml nvml = new Nvml();
        SessionPods pods = new SessionPods(kubernetes, config.pods().namespace(), node.name());
        FolderEvents folderEvents = new FolderEvents();
        Surroundings around = new Surroundings(
                config,
                node,
                proc,
                cgroups,
                new TcpTable(Path.of("/proc/net/tcp")),
                new JobGpus(proc, cgroups, nvml),
                new GpuWatch(nvml),
                pods,
                folderEvents,
                Clock.systemUTC());

        HostFiles.requireRootsAlone(Path.of(config.installDir()));
        Programs.install(config.programs());
        HostFiles.folder(AgentConfig.STATE, 0755);
        HostFiles.folder(requireNonNull(AgentConfig.SOCKET.getParent()), 0755);
        HostFiles.folder(AgentConfig.TASKS, 0711);
        new Thread(folderEvents, "folder-events").start();
        Runs runs = new Runs(around, kubernetes);
        runs.resume();
        new Chores(runs, around).start();
        AgentSocket socket = new AgentSocket(AgentConfig.SOCKET, proc, new Reception(runs, around, kubernetes));

        new Thread(
                        new FitnessPublisher(
                                new Examination(around, nvml),
                                kubernetes,
                                config.pods().namespace()),
                        "fitness")
                .start();

        PrometheusMeterRegistry metrics = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        Gauge.builder("slurmvis.agent.sessions", runs::size)
                .description("Sessions on this node")
                .register(metrics);
        try (StatusServer status = new StatusServer(
                new InetSocketAddress(node.address(), config.statusPort()),
                () -> socket.answers() && pods.isWatching(),
                socket::answers,
                metrics)) {
            LOG.info(
                    "Serving {} on cgroup v{}, with {} sessions taken over",
                    node.name(),
                    cgroups.isV2() ? 2 : 1,
                    runs.size());
            socket.run();
        }
    }
}
