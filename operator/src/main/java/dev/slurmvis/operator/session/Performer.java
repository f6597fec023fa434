package dev.slurmvis.operator.session;

import static java.util.Objects.requireNonNull;

import dev.slurmvis.operator.lifecycle.Action;
import dev.slurmvis.operator.lifecycle.Action.JobRef;
import dev.slurmvis.operator.lifecycle.Explanation;
import dev.slurmvis.operator.lifecycle.Reason;
import dev.slurmvis.operator.lifecycle.Refusals;
import dev.slurmvis.operator.lifecycle.Sighting;
import dev.slurmvis.operator.lifecycle.Site;
import dev.slurmvis.operator.lifecycle.Submission;
import dev.slurmvis.operator.mail.Mailer;
import dev.slurmvis.operator.slurm.Job;
import dev.slurmvis.operator.slurm.JobMark;
import dev.slurmvis.operator.slurm.JobRequest;
import dev.slurmvis.operator.slurm.Slurm;
import dev.slurmvis.operator.slurm.SlurmException;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out one action, and records in the session's memory what came of it. */
public final class Performer {
    private static final Duration GPU_TYPES_KEEP = Duration.ofMinutes(1);

    private final Slurm slurm;
    private final JobLists lists;
    private final SessionSecrets secrets;
    private final @Nullable Mailer mailer;
    private final InstantSource clock;
    private volatile @Nullable GpuTypes gpuTypes;

    private record GpuTypes(Set<String> names, Instant readAt) {}

    private interface Change {
        void make(String user, long id) throws SlurmException;
    }

    public Performer(Slurm slurm, SessionSecrets secrets, @Nullable Mailer mailer, InstantSource clock) {
        this.slurm = slurm;
        lists = new JobLists(slurm, clock);
        this.secrets = secrets;
        this.mailer = mailer;
        this.clock = clock;
    }

    void perform(Action action, Instant asked, Memory memory) throws SlurmException, MessagingException, IOException {
        if (action instanceof Action.Submit submit) {
            settle(memory, submit.request().mark(), () -> submit(submit, memory));
        } else if (action instanceof Action.Find find) {
            settle(memory, find.mark(), () -> find(find, asked, memory));
        } else if (action instanceof Action.Sweep sweep) {
            sweep(sweep, asked, memory);
        } else if (action instanceof Action.Read read) {
            read(read.job(), memory);
        } else if (action instanceof Action.Cancel cancel) {
            change(cancel.job(), memory, slurm::cancel);
        } else if (action instanceof Action.CancelIfPending cancel) {
            change(cancel.job(), memory, slurm::cancelIfPending);
        } else if (action instanceof Action.Shorten shorten) {
            change(shorten.job(), memory, (user, id) -> slurm.setTimeLimit(user, id, shorten.minutes()));
        } else if (action instanceof Action.StartNow start) {
            change(start.job(), memory, (user, id) -> slurm.setBeginTime(user, id, clock.instant()));
        } else if (action instanceof Action.RenewTokens renew) {
            secrets.renewTokens(memory.identity, renew.tokensFor());
            memory.record(results -> results.renewed(renew.tokensFor()));
        } else if (action instanceof Action.CleanUp cleanUp) {
            secrets.removeLeftovers(memory.identity);
            memory.record(results -> results.cleaned(cleanUp.attempt()));
        } else if (action instanceof Action.Mail mail) {
            String id = String.join("/", memory.identity.uid(), mail.kind(), mail.run());
            requireNonNull(mailer).send(id, mail.to(), mail.subject(), mail.text());
            memory.record(results -> results.mailed(mail.kind(), mail.run()));
        }
    }

    /** Whatever goes wrong, the submit must not be left in flight for ever. */
    private static void settle(Memory memory, JobMark mark, Supplier<Submission> work) {
        try {
            Submission outcome = work.get();
            memory.record(results -> results.submitted(mark.attempt(), outcome));
        } catch (RuntimeException e) {
            Explanation why =
                    Reason.SlurmUnavailable.because("The submit failed inside the operator; its log says why.");
            memory.record(results -> results.submitted(mark.attempt(), new Submission.Unanswered(why)));
            throw e;
        }
    }

    private Submission submit(Action.Submit action, Memory memory) {
        JobRequest request = action.request();
        Optional<Explanation> obstacle = secrets.provide(memory.identity, request.plan(), action.tokensFor());
        if (obstacle.isPresent()) {
            return new Submission.Deferred(obstacle.get());
        }
        JobDependencies dependencies;
        try {
            dependencies = JobDependencies.sort(request, slurm);
        } catch (SlurmException e) {
            return new Submission.Deferred(Refusals.unavailable(e));
        }
        if (dependencies.obstacle() != null) {
            return new Submission.Refused(dependencies.obstacle());
        }
        Slurm.Submitted job;
        try {
            job = slurm.submit(request.after(dependencies.open()));
        } catch (SlurmException e) {
            return Refusals.of(e, request, Refusals.mayBeGpuType(e, request.slurm()) ? gpuTypes(request.user()) : null);
        }
        memory.lostSubmits.set(0);
        Explanation objection = job.misread().isEmpty()
                ? null
                : Reason.SlurmRefused.because(
                        "This release of Slurm did not understand the request: " + String.join("; ", job.misread()));
        try {
            // The agent needs the job's uid, so it is fetched now and stored together with the id.
            Optional<Job> details = read(new JobRef(request.mark(), request.user(), job.id()), memory);
            if (details.map(Job::uid).filter(uid -> uid == 0).isPresent()) {
                objection = Site.privileged(request.user());
            }
            if (objection != null) {
                slurm.cancel(request.user(), job.id());
            }
        } catch (SlurmException e) {
            // An accepted job is read again. A refused one is never served, since its id is never stored.
            memory.record(results -> results.outdated(true));
        }
        return objection == null ? new Submission.Accepted(job.id()) : new Submission.Refused(objection);
    }

    /** A job that has ended unrecorded was never served, and so has done nothing that a new one would repeat. */
    private Submission find(Action.Find find, Instant asked, Memory memory) {
        try {
            Optional<Job> job = lists.of(find.user(), asked).jobs().stream()
                    .filter(each -> find.mark().isOn(each) && !each.state().ended())
                    .findFirst();
            if (job.isPresent()) {
                memory.sighted(new Sighting(job.get().id(), job.get()), clock.instant());
                return new Submission.Accepted(job.get().id());
            }
            Duration pause = Errands.doubled(
                    Duration.ofMillis(250), memory.lostSubmits.getAndIncrement(), Duration.ofMinutes(1));
            return new Submission.NotFound(clock.instant().plus(pause));
        } catch (SlurmException e) {
            return new Submission.Unanswered(Refusals.unavailable(e));
        }
    }

    private void sweep(Action.Sweep sweep, Instant asked, Memory memory) throws SlurmException {
        JobLists.JobList list = lists.of(sweep.user(), asked);
        for (Job job : list.jobs()) {
            if (sweep.mark().supersedes(job) && !job.state().ended()) {
                slurm.cancel(sweep.user(), job.id());
            }
        }
        memory.record(results -> results.swept(list.began()));
    }

    private void change(JobRef job, Memory memory, Change change) throws SlurmException {
        if (read(job, memory).filter(found -> !found.state().ended()).isPresent()) {
            change.make(job.user(), job.id());
            read(job, memory);
        }
    }

    /** Returns the job only if it bears the session's mark. One reading at a time, so an old one never lands last. */
    private Optional<Job> read(JobRef ref, Memory memory) throws SlurmException {
        synchronized (memory.readingLock) {
            memory.record(results -> results.outdated(false));
            try {
                Optional<Job> job =
                        slurm.job(ref.user(), ref.id()).filter(ref.mark()::isOn).or(() -> accounted(ref));
                memory.sighted(new Sighting(ref.id(), job.orElse(null)), clock.instant());
                return job;
            } catch (SlurmException e) {
                memory.record(results -> results.outdated(true));
                throw e;
            }
        }
    }

    private Optional<Job> accounted(JobRef ref) {
        try {
            return slurm.accounted(ref.user(), ref.id())
                    .filter(job -> ref.mark().isOn(job) && job.state().ended());
        } catch (SlurmException noAccounting) {
            return Optional.empty();
        }
    }

    /** Only for a better message, and costly on a large cluster: so it is kept a while, and may fail. */
    private @Nullable Set<String> gpuTypes(String user) {
        GpuTypes known = gpuTypes;
        try {
            if (known == null || known.readAt().plus(GPU_TYPES_KEEP).isBefore(clock.instant())) {
                known = new GpuTypes(slurm.gpuTypes(user), clock.instant());
                gpuTypes = known;
            }
            return known.names();
        } catch (SlurmException e) {
            return null;
        }
    }
}
