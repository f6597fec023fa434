package dev.slurmvis.gateway.cluster;

import dev.slurmvis.api.ViewerStatus;
import java.util.List;
import java.util.Optional;

/** Every read is answered from memory, so a stranger's request costs the API server nothing. */
public interface Cluster {
    Optional<Snapshot> session(SessionKey key);

    Optional<Credentials> credentials(String sessionUid);

    /** The addresses that the kubelet of a node has reported. */
    List<String> addressesOf(String node);

    /** Calls back, on any thread, when the session or its credentials change. Returns what ends that. */
    Runnable subscribe(SessionKey key, Runnable onChange);

    /** Blocks until the API server has answered. */
    void write(Snapshot session, ViewerStatus viewer);
}
