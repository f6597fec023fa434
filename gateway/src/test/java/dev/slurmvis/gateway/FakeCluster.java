package dev.slurmvis.gateway;

import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.ViewerStatus;
import dev.slurmvis.gateway.cluster.Cluster;
import dev.slurmvis.gateway.cluster.Credentials;
import dev.slurmvis.gateway.cluster.SessionKey;
import dev.slurmvis.gateway.cluster.Snapshot;
import dev.slurmvis.gateway.cluster.Subscriptions;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** One session, whose node is this machine. */
final class FakeCluster implements Cluster {
    static final SessionKey KEY = new SessionKey("alice", "scene");
    static final Credentials CREDENTIALS = new Credentials("1.0", "all", "look", "password", "watching");

    final List<String> sizes = new CopyOnWriteArrayList<>();
    volatile List<String> addresses = List.of("127.0.0.1");
    private final Subscriptions subscriptions = new Subscriptions();
    private volatile Snapshot session;

    void set(String phase, int restarts, int port, Map<String, String> annotations) {
        SessionStatus status =
                new KubernetesSerialization().unmarshal("""
                        phase: %s
                        message: The operator's words.
                        attempt: 1
                        job: {id: 7, restarts: %d}
                        nodes: [{name: gpu1, address: 127.0.0.1, attempt: 1, state: Ready, first: true, vncPort: %d}]
                        """.formatted(phase, restarts, port), SessionStatus.class);
        session = new Snapshot(KEY, "uid", annotations, status);
        subscriptions.announce(KEY);
    }

    @Override
    public Optional<Snapshot> session(SessionKey key) {
        return Optional.ofNullable(session).filter(found -> key.equals(KEY));
    }

    @Override
    public Optional<Credentials> credentials(String sessionUid) {
        return Optional.of(CREDENTIALS);
    }

    @Override
    public List<String> addressesOf(String node) {
        return addresses;
    }

    @Override
    public Runnable subscribe(SessionKey key, Runnable onChange) {
        return subscriptions.add(key, onChange);
    }

    @Override
    public void write(Snapshot of, ViewerStatus viewer) {
        sizes.add(viewer.resolution());
    }
}
