package dev.slurmvis.gateway.cluster;

import dev.slurmvis.api.Resolution;
import dev.slurmvis.api.ViewerStatus;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Passes a window's size on to the agent, through the session's status. The first wish is written at once. After it a
 * session gets one write in each pause, of its latest wish, however fast its viewers ask.
 */
public final class Resizer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Resizer.class);
    private static final int PAUSE_MILLIS = 500;

    private record Wish(Snapshot session, Resolution size) {}

    private final Cluster cluster;
    private final InstantSource clock;
    private final ScheduledExecutorService writers = Executors.newScheduledThreadPool(2);

    /** A session is in here while a write or the pause after it is under way. */
    private final Map<SessionKey, Wish> latest = new HashMap<>();

    public Resizer(Cluster cluster, InstantSource clock) {
        this.cluster = cluster;
        this.clock = clock;
    }

    public synchronized void ask(Snapshot session, int width, int height) {
        var wish = new Wish(session, Resolution.nearest(width, height));
        if (latest.put(session.key(), wish) == null) {
            writers.execute(() -> write(wish));
        }
    }

    @Override
    public void close() {
        writers.shutdownNow();
    }

    private void write(Wish wish) {
        Snapshot session = wish.session();
        try {
            cluster.write(
                    session,
                    new ViewerStatus(
                            wish.size().toString(),
                            clock.instant().truncatedTo(ChronoUnit.MILLIS),
                            session.status().attempt(),
                            session.restarts()));
        } catch (KubernetesClientException e) {
            // Viewers scale the picture meanwhile.
            LOG.warn("Cannot pass on a new size for {}: {}", session.key(), e.getMessage());
        } finally {
            var unused = writers.schedule(() -> afterPause(wish), PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private synchronized void afterPause(Wish written) {
        Wish next = latest.get(written.session().key());
        if (next == null || next.size().equals(written.size())) {
            latest.remove(written.session().key());
        } else {
            writers.execute(() -> write(next));
        }
    }
}
