package dev.slurmvis.daemon;

import java.time.Duration;

/** How often something may be done: a burst at once, and after that one in each interval. */
public final class Allowance {
    private final long interval;
    private final long burst;
    private long spentUntil;

    /** Times are those of {@link System#nanoTime}. */
    public Allowance(int burst, Duration interval, long now) {
        this.interval = interval.toNanos();
        this.burst = burst * this.interval;
        spentUntil = now - this.burst;
    }

    /** How long it is until there is one. */
    public synchronized Duration untilNext(long now) {
        return Duration.ofNanos(Math.max(0, next(now) - now));
    }

    /** Takes one and returns zero, or says how long it is until there is one. */
    public synchronized Duration take(long now) {
        Duration wait = untilNext(now);
        return wait.isZero() ? book(now) : wait;
    }

    /** Takes the next one even if it is still to come, and says how long that is. */
    public synchronized Duration book(long now) {
        Duration wait = untilNext(now);
        spentUntil = next(now);
        return wait;
    }

    private long next(long now) {
        return now - Math.min(now - spentUntil, burst) + interval;
    }
}
