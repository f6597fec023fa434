package dev.slurmvis.gateway.visit;

import dev.slurmvis.gateway.access.Grant;
import io.netty.channel.Channel;

/** An admitted socket, as its {@link Service} sees it. */
public interface Visit {
    Channel channel();

    Grant grant();

    /** Says why, and closes. The service gets no further message. */
    void end(Farewell why);

    /** Counts against the caller's address, as a wrong token does. */
    void countFailure();
}
