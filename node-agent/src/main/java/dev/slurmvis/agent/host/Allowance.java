package dev.slurmvis.agent.host;

import java.time.Duration;

/** How often a user may make the agent do something: a burst at once, and after that one in each interval. */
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

    /** Takes one and returns zero, or says how long it is until there is one. */
    public synchronized Duration take(long now) {
        long next = now - Math.min(now - spentUntil, burst) + interval;
        if (next - now > 0) {
            return Duration.ofNanos(next - now);
        }
        spentUntil = next;
        return Duration.ZERO;
    }
}
