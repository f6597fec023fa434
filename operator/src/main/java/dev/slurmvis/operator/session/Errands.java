package dev.slurmvis.operator.session;

import dev.slurmvis.operator.lifecycle.Action;
import dev.slurmvis.operator.lifecycle.Submission;
import dev.slurmvis.operator.slurm.SlurmException;
import io.fabric8.kubernetes.client.KubernetesClientException;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Runs actions in the background. One that is asked for again and again is repeated at doubling intervals. */
public final class Errands {
    private static final Logger LOG = LoggerFactory.getLogger(Errands.class);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

    private final Performer performer;
    private final Workers workers;
    private final InstantSource clock;

    /** An action with no time to be repeated at is under way. */
    record Errand(Action action, int repeats, @Nullable Instant repeatAt) {}

    public Errands(Performer performer, Workers workers, InstantSource clock) {
        this.workers = workers;
        this.performer = performer;
        this.clock = clock;
    }

    /** Starts those of the wanted actions that are due, and says when the next of the others is. */
    Optional<Instant> pursue(Memory memory, List<Action> wanted) {
        List<Instant> later = new ArrayList<>();
        synchronized (memory) {
            memory.errands.values().removeIf(errand -> errand.repeatAt() != null && !wanted.contains(errand.action()));
            for (Action action : wanted) {
                Errand last = memory.errands.get(action.getClass());
                if (last == null) {
                    start(memory, action, 0);
                } else if (last.repeatAt() != null && last.repeatAt().isAfter(clock.instant())) {
                    later.add(last.repeatAt());
                } else if (last.repeatAt() != null) {
                    start(memory, action, last.repeats() + 1);
                }
            }
        }
        return later.stream().min(Comparator.naturalOrder());
    }

    /** Ends the pause before an action's next repeat, because there is news. */
    static void hurry(Memory memory, Class<? extends Action> kind) {
        synchronized (memory) {
            memory.errands.computeIfPresent(
                    kind,
                    (same, errand) -> errand.repeatAt() == null
                            ? errand
                            : new Errand(errand.action(), errand.repeats(), Instant.EPOCH));
        }
    }

    static Duration doubled(Duration first, int times, Duration most) {
        Duration pause = first.multipliedBy(1L << Math.min(times, 20));
        return pause.compareTo(most) < 0 ? pause : most;
    }

    private void start(Memory memory, Action action, int repeats) {
        memory.errands.put(action.getClass(), new Errand(action, repeats, null));
        if (action instanceof Action.Submit submit) {
            memory.record(results -> results.submitted(submit.request().mark().attempt(), new Submission.InFlight()));
        }
        Instant asked = clock.instant();
        workers.add(memory.identity.namespace(), action, () -> run(memory, action, asked, repeats));
    }

    private void run(Memory memory, Action action, Instant asked, int repeats) {
        String what = action.getClass().getSimpleName();
        try (var named = MDC.putCloseable("session", memory.identity.namespace() + "/" + memory.identity.name())) {
            try {
                LOG.debug("{}", what);
                performer.perform(action, asked, memory);
            } catch (SlurmException | MessagingException | IOException | KubernetesClientException e) {
                LOG.warn("{} failed, and will be tried again: {}", what, e.getMessage());
            } catch (RuntimeException e) {
                LOG.error("{} failed, and will be tried again", what, e);
            }
        }
        // A reading is repeated while a job changes state, which takes Slurm a fraction of a second.
        Duration first = Duration.ofMillis(action instanceof Action.Read ? 100 : 1000);
        synchronized (memory) {
            memory.errands.put(
                    action.getClass(),
                    new Errand(action, repeats, clock.instant().plus(doubled(first, repeats, LONGEST_PAUSE))));
        }
        memory.wake();
    }
}
