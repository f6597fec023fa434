package dev.slurmvis.operator.session;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Runs tasks on a few threads, taking the tenants in turn, so that one's thousand do not hold up another's one. */
final class FairQueue {
    private final ExecutorService threads;
    private final Map<String, Queue<Runnable>> byTenant = new LinkedHashMap<>();

    FairQueue(String name, int size) {
        threads = Executors.newFixedThreadPool(size, task -> new Thread(task, name));
    }

    synchronized void add(String tenant, Runnable task) {
        if (!threads.isShutdown()) {
            byTenant.computeIfAbsent(tenant, any -> new ArrayDeque<>()).add(task);
            threads.execute(() -> next().ifPresent(Runnable::run));
        }
    }

    /** Drops what has not begun, and says whether the rest ended in time. */
    boolean stop(Duration patience) throws InterruptedException {
        synchronized (this) {
            byTenant.clear();
            threads.shutdown();
        }
        return threads.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
    }

    private synchronized Optional<Runnable> next() {
        return byTenant.keySet().stream().findFirst().map(tenant -> {
            Queue<Runnable> tasks = requireNonNull(byTenant.remove(tenant));
            Runnable task = tasks.remove();
            if (!tasks.isEmpty()) {
                byTenant.put(tenant, tasks);
            }
            return task;
        });
    }
}
