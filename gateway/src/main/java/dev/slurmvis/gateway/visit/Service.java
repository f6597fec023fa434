package dev.slurmvis.gateway.visit;

import dev.slurmvis.gateway.cluster.Snapshot;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.util.Optional;

/** What a socket is for, once its token has been accepted. Every call comes on the socket's own thread. */
public interface Service {

    /** Makes the service of one socket. */
    interface Factory {
        Service open(Visit visit);
    }

    void start(Snapshot session);

    /** The buffer is only lent. An {@link IOException} ends the visit as malformed. */
    default void receive(ByteBuf message) throws IOException {}

    default void changed(Snapshot session) {}

    /** The token is no good any more, and the socket is about to close. There is no session if it was deleted. */
    default void revoked(Optional<Snapshot> session) {}

    /** The client has fallen behind, or has caught up. */
    default void writabilityChanged() {}

    default void closed() {}
}
