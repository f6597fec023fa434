package dev.slurmvis.gateway.access;

import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.gateway.cluster.Cluster;
import dev.slurmvis.gateway.cluster.Snapshot;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where the gateway may dial. A tenant with every right in their namespace can write their own status, so an entry
 * counts only if its address is that of the Node it names and its port is one that sessions use.
 */
public final class Targets {
    /** Sessions take the first free port, counting up, and no node holds this many. */
    private static final int PORTS = 400;

    private final Cluster cluster;
    private final int firstVncPort;

    public Targets(Cluster cluster, int firstVncPort) {
        this.cluster = cluster;
        this.firstVncPort = firstVncPort;
    }

    public Optional<InetSocketAddress> paraView(Snapshot session) {
        return reported(session, NodeStatus::paraviewPort, NodeStatus.FIRST_PARAVIEW_PORT);
    }

    public Optional<InetSocketAddress> desktop(Snapshot session) {
        return reported(session, NodeStatus::vncPort, firstVncPort);
    }

    private Optional<InetSocketAddress> reported(
            Snapshot session, Function<NodeStatus, @Nullable Integer> portOf, int firstPort) {
        NodeStatus node = session.status().firstNode().orElse(null);
        if (node == null || node.state() != NodeStatus.State.Ready || node.address() == null) {
            return Optional.empty();
        }
        Integer port = portOf.apply(node);
        // Null for a host name, which a Node lists too, but which is never looked up.
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(node.address());
        return port != null
                        && address != null
                        && port >= firstPort
                        && port < firstPort + PORTS
                        && cluster.addressesOf(node.name()).contains(node.address())
                ? Optional.of(new InetSocketAddress(address, port))
                : Optional.empty();
    }
}
