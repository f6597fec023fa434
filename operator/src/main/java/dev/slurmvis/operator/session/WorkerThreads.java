package dev.slurmvis.operator.session;

import dev.slurmvis.operator.lifecycle.Action;
import java.time.Duration;

/** A queue for each kind of server, so that one that hangs does not hold up the work for the others. */
public final class WorkerThreads implements Workers {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final FairQueue slurm = new FairQueue("slurm", 6);
    private final FairQueue kubernetes = new FairQueue("clean-up", 6);
    private final FairQueue mail = new FairQueue("mail", 2);

    @Override
    public void add(String tenant, Action action, Runnable task) {
        (action instanceof Action.Mail
                        ? mail
                        : action instanceof Action.CleanUp || action instanceof Action.RenewTokens ? kubernetes : slurm)
                .add(tenant, task);
    }

    /** Lets the actions under way finish, and says whether they did. */
    public boolean stop() {
        try {
            return slurm.stop(PATIENCE) && kubernetes.stop(PATIENCE) && mail.stop(PATIENCE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
