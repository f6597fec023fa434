package dev.slurmvis.operator.session;

import dev.slurmvis.daemon.FairLine;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Runs tasks on a few threads, taking the tenants in turn, so that one's thousand do not hold up another's one. */
final class FairQueue {
    private final ExecutorService threads;
    private final FairLine<String, Runnable> waiting = new FairLine<>();

    FairQueue(String name, int size) {
        threads = Executors.newFixedThreadPool(size, task -> new Thread(task, name));
    }

    synchronized void add(String tenant, Runnable task) {
        if (!threads.isShutdown()) {
            waiting.add(tenant, task);
            threads.execute(() -> next().ifPresent(Runnable::run));
        }
    }

    /** Drops what has not begun, and says whether the rest ended in time. */
    boolean stop(Duration patience) throws InterruptedException {
        synchronized (this) {
            threads.shutdown();
        }
        return threads.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
    }

    private synchronized Optional<Runnable> next() {
        return threads.isShutdown() ? Optional.empty() : waiting.next();
    }
}
