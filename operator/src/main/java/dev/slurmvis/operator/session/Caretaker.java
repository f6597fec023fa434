package dev.slurmvis.operator.session;

import dev.slurmvis.api.VisSession;
import dev.slurmvis.operator.lifecycle.Action.JobRef;
import dev.slurmvis.operator.lifecycle.Observation.Identity;
import dev.slurmvis.operator.slurm.Job;
import dev.slurmvis.operator.slurm.JobMark;
import dev.slurmvis.operator.slurm.Slurm;
import dev.slurmvis.operator.slurm.SlurmException;
import dev.slurmvis.operator.slurm.Tokens;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Mends what no event tells the operator of: a Secret that was deleted, since it may watch no tenant's Secrets, and a
 * session whose finalizer was removed by force, perhaps while no operator ran. The copies of the Secrets are the record
 * of those: one is made before each submit, and removed only after the job.
 */
public final class Caretaker {
    private static final Logger LOG = LoggerFactory.getLogger(Caretaker.class);
    private static final int ROUND_SECONDS = 5;

    private static final int SESSIONS_IN_A_ROUND = 25;

    /** A submit that was under way when its session went may still make Secrets and a job. */
    private static final int SEARCHES_AFTER_A_LOSS = (int) Tokens.LIFETIME.toSeconds() / ROUND_SECONDS;

    /** A search reads every session's Secret, so without a cause there is one every ten minutes. */
    private static final int ROUNDS_BETWEEN_SEARCHES = 600 / ROUND_SECONDS;

    private final KubernetesClient kubernetes;
    private final KubernetesSecrets secrets;
    private final SecretPairs pairs;
    private final Sessions sessions;
    private final Revenants revenants;
    private final Slurm slurm;
    private final String slurmUser;
    private final Queue<Memory> toVisit = new ArrayDeque<>();
    private int searchesDue = 1;
    private int roundsSinceSearch;

    /** Acts as Slurm's own user, since the tenant may have gone with the session. */
    public Caretaker(
            KubernetesClient kubernetes,
            String podNamespace,
            Sessions sessions,
            JobPoller poller,
            Slurm slurm,
            String slurmUser) {
        this.kubernetes = kubernetes;
        secrets = new KubernetesSecrets(kubernetes, podNamespace);
        pairs = new SecretPairs(kubernetes, podNamespace);
        this.sessions = sessions;
        revenants = poller.revenants;
        this.slurm = slurm;
        this.slurmUser = slurmUser;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A round catches everything.
    public void start(BooleanSupplier leads) {
        Runnable round = () -> {
            try {
                if (leads.getAsBoolean()) {
                    restoreSecrets();
                    searchIfDue();
                }
            } catch (SlurmException | RuntimeException e) {
                LOG.warn(
                        "Looking for lost Secrets and orphaned jobs failed, and will be tried again: {}",
                        e.getMessage());
            }
        };
        Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "caretaker"))
                .scheduleWithFixedDelay(round, ROUND_SECONDS, ROUND_SECONDS, TimeUnit.SECONDS);
    }

    private void restoreSecrets() {
        if (toVisit.isEmpty()) {
            sessions.all().stream().filter(memory -> memory.followed != null).forEach(toVisit::add);
        }
        for (int i = 0; i < SESSIONS_IN_A_ROUND && !toVisit.isEmpty(); i++) {
            Memory memory = toVisit.remove();
            try {
                pairs.restore(
                        memory.identity,
                        () -> memory.followed != null && sessions.all().contains(memory));
            } catch (KubernetesClientException e) {
                LOG.warn("Cannot restore a Secret of {}: {}", memory.identity, e.getMessage());
            }
        }
    }

    private void searchIfDue() throws SlurmException {
        if (sessions.orphaned.getAndSet(false)) {
            searchesDue = SEARCHES_AFTER_A_LOSS;
        }
        if (searchesDue > 0 || ++roundsSinceSearch >= ROUNDS_BETWEEN_SEARCHES) {
            searchesDue = Math.max(searchesDue - 1, removeOrphans() ? 1 : 0);
            roundsSinceSearch = 0;
        }
    }

    /** Says whether there were any. */
    private boolean removeOrphans() throws SlurmException {
        Set<Identity> known =
                sessions.all().stream().map(memory -> memory.identity).collect(Collectors.toSet());
        List<Identity> orphans = pairs.owners().stream()
                .filter(owner -> !known.contains(owner) && isGone(owner))
                .toList();
        List<Job> jobs = orphans.isEmpty() ? List.of() : slurm.jobs(slurmUser);
        for (Identity orphan : orphans) {
            if (!cancelJobsOf(orphan, jobs)) {
                secrets.removeLeftovers(orphan);
            }
        }
        return !orphans.isEmpty();
    }

    /** Says whether any was alive. Those that have ended are watched for a while, like any other. */
    boolean cancelJobsOf(Identity orphan, List<Job> jobs) throws SlurmException {
        JobMark afterTheLast = orphan.mark(Integer.MAX_VALUE);
        boolean alive = false;
        for (Job job : jobs.stream().filter(afterTheLast::supersedes).toList()) {
            if (job.state().ended()) {
                revenants.watch(new JobRef(afterTheLast, slurmUser, job.id()));
            } else {
                LOG.info("Cancelling job {}, whose session {}/{} is gone", job.id(), orphan.namespace(), orphan.name());
                slurm.cancel(slurmUser, job.id());
                alive = true;
            }
        }
        return alive;
    }

    /** A list, which fails where a get could say "not found" for some other cause. */
    private boolean isGone(Identity session) {
        return kubernetes
                .resources(VisSession.class)
                .inNamespace(session.namespace())
                .withField("metadata.name", session.name())
                .list()
                .getItems()
                .stream()
                .noneMatch(found -> found.getMetadata().getUid().equals(session.uid()));
    }
}
