package dev.slurmvis.agent.run;

import dev.slurmvis.agent.state.Progress;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Believes the port that x11vnc reports only after logging in there, as a viewer would. */
final class VncCheck {
    private static final Logger LOG = LoggerFactory.getLogger(VncCheck.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final RunContext run;

    VncCheck(RunContext run) {
        this.run = run;
    }

    /** Returns whether there is a port to publish. An x11vnc that was started again may have had to take another. */
    boolean verify() throws IOException {
        Progress progress = run.progress();
        Integer port = run.folder()
                .read(RunFolder.Report.VNC_PORT, "\\d{4,5}")
                .map(Integer::valueOf)
                .orElse(null);
        if (port != null && progress.password != null && !port.equals(progress.vncPort)) {
            // Someone else's server could accept any password, and then collect this user's keystrokes.
            if (!run.around()
                    .tcp()
                    .isListening(port, run.record().process().identity().uid())) {
                throw new IOException("the session's user is not listening on port " + port);
            }
            try (RfbClient viewer = RfbClient.connect(
                    new InetSocketAddress(run.around().node().address(), port), progress.password, TIMEOUT)) {
                viewer.capture(0, 0, 1, 1);
            }
            progress.vncPort = port;
            run.save();
            LOG.debug("Logged in on port {}", port);
        }
        return progress.vncPort != null;
    }
}
