package dev.slurmvis.agent.cluster;

import dev.slurmvis.agent.checkin.CheckIn;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.daemon.StatusPart;
import dev.slurmvis.daemon.Watches;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One session, watched by name: no agent sees all of them. */
public final class WatchedSession implements AutoCloseable {
    private static final Set<Integer> GONE = Set.of(404, 409);

    private final KubernetesClient kubernetes;
    private final CheckIn checkIn;
    private final SharedIndexInformer<VisSession> informer;
    private final Alarm alarm = new Alarm();
    private @Nullable NodeStatus written;
    private String writtenOver = "";

    public WatchedSession(KubernetesClient kubernetes, CheckIn checkIn) {
        this.kubernetes = kubernetes;
        this.checkIn = checkIn;
        informer = kubernetes
                .resources(VisSession.class)
                .inNamespace(checkIn.namespace())
                .withName(checkIn.name())
                .runnableInformer(0);
        var unused = Watches.start(informer, session -> alarm.ring()).thenRun(alarm::ring);
    }

    /** Rings whenever the session changes. */
    public Alarm alarm() {
        return alarm;
    }

    /** False until the API server has answered once. */
    public boolean isKnown() {
        return informer.hasSynced();
    }

    public Optional<VisSession> resource() {
        return informer.getStore().list().stream()
                .filter(session ->
                        checkIn.sessionUid().equals(session.getMetadata().getUid()))
                .findFirst();
    }

    /** The status, as long as it is about this run and not a later one. */
    public Optional<SessionStatus> status() {
        return resource()
                .map(VisSession::getStatus)
                .filter(status -> status.attempt() == checkIn.attempt())
                .filter(status -> status.job() != null && status.job().restarts() <= checkIn.restarts())
                .filter(status -> status.nodes().stream()
                        .noneMatch(
                                node -> node.attempt() == checkIn.attempt() && node.restarts() > checkIn.restarts()));
    }

    /** Writes this node's entry, unless the session has it already or has moved on. */
    public void report(NodeStatus entry) throws IOException {
        if (!isKnown()) {
            throw new IOException("the API server has not answered yet");
        }
        SessionStatus status = status().orElse(null);
        if (status == null) {
            return;
        }
        // A late write of the run before may have replaced the entry. Each version of the session gets one repair.
        String version = resource()
                .map(session -> session.getMetadata().getResourceVersion())
                .orElse("");
        boolean replaced = status.nodes().stream()
                .anyMatch(node -> node.name().equals(entry.name())
                        && (node.attempt() != entry.attempt() || node.restarts() != entry.restarts()));
        if (entry.equals(written) && (!replaced || version.equals(writtenOver))) {
            return;
        }
        apply(entry);
        written = entry;
        writtenOver = version;
    }

    private void apply(NodeStatus entry) {
        try {
            new StatusPart(kubernetes, "slurmvis-agent-" + entry.name())
                    .apply(
                            checkIn.namespace(),
                            checkIn.name(),
                            checkIn.sessionUid(),
                            SessionStatus.ofNodes(List.of(entry)));
        } catch (KubernetesClientException e) {
            if (!GONE.contains(e.getCode())) {
                throw e;
            }
        }
    }

    @Override
    public void close() {
        informer.stop();
    }
}
