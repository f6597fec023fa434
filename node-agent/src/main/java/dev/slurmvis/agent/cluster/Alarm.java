package dev.slurmvis.agent.cluster;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Wakes the one thread that serves a run. Any number of rings before it looks count as one. */
public final class Alarm {
    private final Semaphore rings = new Semaphore(0);

    public void ring() {
        rings.release();
    }

    public void sleep(Duration atMost) {
        try {
            var unused = rings.tryAcquire(atMost.toMillis(), TimeUnit.MILLISECONDS);
            rings.drainPermits();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
