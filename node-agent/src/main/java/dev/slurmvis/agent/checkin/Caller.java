package dev.slurmvis.agent.checkin;

import dev.slurmvis.agent.host.HostProcess;
import java.io.IOException;
import java.util.List;

/** A process at the other end of the agent's socket. Who it is comes from the kernel. */
public interface Caller {
    HostProcess process();

    void send(List<String> fields) throws IOException;

    /** Blocks for the next message, or throws once the caller has gone. */
    List<String> receive() throws IOException;

    void hangUp();
}
