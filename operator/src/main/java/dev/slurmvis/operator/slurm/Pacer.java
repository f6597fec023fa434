package dev.slurmvis.operator.slurm;

import java.util.concurrent.TimeUnit;

/** Keeps calls to a steady rate, with a small burst allowed, so that a flood of sessions cannot flood slurmctld. */
final class Pacer {
    private static final int BURST = 5;

    private final long spacingNanos;
    private long nextSlot;

    Pacer(int callsPerSecond, long nowNanos) {
        spacingNanos = TimeUnit.SECONDS.toNanos(1) / callsPerSecond;
        nextSlot = nowNanos;
    }

    /** Books the next free slot, and says how many nanoseconds away it is. */
    synchronized long book(long nowNanos) {
        long slot = Math.max(nextSlot, nowNanos - BURST * spacingNanos);
        nextSlot = slot + spacingNanos;
        return Math.max(0, slot - nowNanos);
    }
}
