package dev.slurmvis.agent.run;

import dev.slurmvis.agent.cluster.WatchedSession;
import dev.slurmvis.agent.config.AgentConfig;
import dev.slurmvis.agent.host.HostFiles;
import dev.slurmvis.agent.pod.SessionPods;
import dev.slurmvis.agent.state.Progress;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.agent.state.RunRecord;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** The runs on this node. */
public final class Runs {
    private static final Logger LOG = LoggerFactory.getLogger(Runs.class);

    private final Surroundings around;
    private final KubernetesClient kubernetes;
    private final Path folders = AgentConfig.STATE.resolve("runs");
    private final Path scratch;
    private final Map<String, Run> byId = new ConcurrentHashMap<>();
    private final AtomicBoolean hasWorked = new AtomicBoolean(true);

    public Runs(Surroundings around, KubernetesClient kubernetes) {
        this.around = around;
        this.kubernetes = kubernetes;
        scratch = Path.of(around.config().scratchDir());
    }

    /** Takes over from the agent before, and clears away what a reboot or a crash has left. */
    public void resume() throws IOException {
        for (Path path : HostFiles.list(HostFiles.folder(folders, 0711))) {
            RunFolder folder = folder(path.getFileName().toString());
            RunRecord record = folder.loadRecord().orElse(null);
            if (record == null) {
                folder.remove();
            } else {
                start(record, folder.loadProgress(), new WatchedSession(kubernetes, record.checkIn()));
            }
        }
        HostFiles.requireRootsAlone(scratch);
        around.pods().watch(this::onPod);
    }

    /** True once after the agent's start, and once whenever the last run has ended. */
    boolean hasFallenIdle() {
        return byId.isEmpty() && hasWorked.getAndSet(false);
    }

    /** Not while a run begins. The site may have named a scratch folder that holds other things, too. */
    synchronized List<Path> strayFolders() throws IOException {
        return Stream.concat(HostFiles.list(folders).stream(), HostFiles.list(scratch).stream())
                .filter(path -> path.getFileName().toString().matches("\\d+-\\d+"))
                .filter(path -> !byId.containsKey(path.getFileName().toString()))
                .toList();
    }

    void wakeAll() {
        byId.values().forEach(run -> run.context().session().alarm().ring());
    }

    public int size() {
        return byId.size();
    }

    Optional<Run> find(Predicate<RunContext> wanted) {
        return byId.values().stream().filter(run -> wanted.test(run.context())).findAny();
    }

    /** The run takes over the watch. */
    synchronized Run begin(RunRecord record, WatchedSession session) throws IOException {
        RunFolder folder = folder(record.id());
        Progress progress = new Progress();
        progress.firstPort = freePort();
        try {
            folder.create(record, progress);
            return start(record, progress, session);
        } catch (IOException e) {
            folder.remove();
            throw e;
        }
    }

    /** x11vnc skips ports that are taken, but two that start together would race for the same one. */
    private int freePort() {
        Set<Integer> taken = byId.values().stream()
                .map(run -> run.context().progress().firstPort)
                .collect(Collectors.toSet());
        return IntStream.iterate(around.config().firstVncPort(), port -> port + 1)
                .filter(port -> !taken.contains(port))
                .findFirst()
                .orElseThrow();
    }

    private Run start(RunRecord record, Progress progress, WatchedSession session) throws IOException {
        RunFolder folder = folder(record.id());
        Run run = new Run(new RunContext(record, progress, folder, new JobLink(session.alarm()), session, around));
        byId.put(record.id(), run);
        Runnable life = () -> {
            MDC.put(
                    "session",
                    record.checkIn().namespace() + "/" + record.checkIn().name());
            MDC.put("job", Long.toString(record.jobId()));
            try (session) {
                run.run();
            } finally {
                byId.remove(record.id());
                hasWorked.set(true);
            }
        };
        new Thread(life, "run-" + record.id()).start();
        return run;
    }

    private void onPod(Pod pod) {
        String name = pod.getMetadata().getName();
        Optional<Run> owner = find(run -> run.podName().equals(name));
        owner.ifPresent(run -> run.context().session().alarm().ring());
        if (owner.isEmpty() && around.pods().find(name).isPresent() && !SessionPods.hasJob(pod, around.proc())) {
            LOG.info("Deleting the pod {}, whose job is gone", name);
            around.pods().delete(name);
        }
    }

    private RunFolder folder(String id) {
        return new RunFolder(folders.resolve(id), scratch.resolve(id));
    }
}
