package dev.slurmvis.operator.session;

import dev.slurmvis.operator.slurm.Job;
import dev.slurmvis.operator.slurm.JobRequest;
import dev.slurmvis.operator.slurm.JobState;
import dev.slurmvis.operator.slurm.Slurm;
import dev.slurmvis.operator.slurm.SlurmException;
import dev.slurmvis.operator.slurm.SlurmException.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A controller and its accounting, in memory, with the faults that real ones have. */
final class FakeSlurm implements Slurm {
    enum SubmitFault {
        NONE,
        /** The job is made, and the answer is lost. */
        REPLY_LOST,
        /** The request is lost. */
        REQUEST_LOST,
        /** The job is made only by {@link #catchUp}. */
        LATE
    }

    final class Entry {
        final long id = jobs.size() + 1L;
        final JobRequest request;
        String state = "PENDING";
        String reason = "Resources";
        String description = "";
        String cancelledBy = "";
        int restarts;
        int minutes;
        int returnCode;
        int signal;
        Instant start;
        Instant end;
        boolean purged;
        boolean served;

        Entry(JobRequest request) {
            this.request = request;
            minutes = request.slurm().timeLimitMinutes();
        }

        boolean isVisibleTo(String user) {
            return user.equals("slurm") || user.equals(request.user());
        }

        boolean ended() {
            return JobState.parse(state).ended();
        }

        void run() {
            state = "RUNNING";
            reason = "None";
            start = clock.instant().truncatedTo(ChronoUnit.SECONDS);
            end = start.plus(Duration.ofMinutes(minutes));
        }

        void end(String as, int code) {
            state = as;
            returnCode = code;
            end = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        }

        void requeue() {
            state = "PENDING";
            reason = "BeginTime";
            restarts++;
            start = clock.instant().truncatedTo(ChronoUnit.SECONDS).plusSeconds(121);
        }

        Job view() {
            return new Job(
                    id,
                    request.mark().name(),
                    request.mark().comment(),
                    uid,
                    JobState.parse(state),
                    reason,
                    description,
                    restarts,
                    "gpu1",
                    start,
                    end,
                    minutes,
                    returnCode,
                    signal,
                    "",
                    cancelledBy);
        }
    }

    final List<Entry> jobs = new ArrayList<>();
    final List<String> calls = new ArrayList<>();
    Consumer<Entry> beforeCancel = job -> {};
    SubmitFault submitFault = SubmitFault.NONE;
    List<String> misread = List.of();
    int refuseWith;
    long uid = 2001;
    boolean down;
    boolean accountingDown;

    private final List<JobRequest> late = new ArrayList<>();
    private final InstantSource clock;

    FakeSlurm(InstantSource clock) {
        this.clock = clock;
    }

    Entry add(JobRequest request) {
        Entry job = new Entry(request);
        jobs.add(job);
        return job;
    }

    void catchUp() {
        late.forEach(this::add);
        late.clear();
    }

    List<Entry> alive() {
        return jobs.stream().filter(job -> !job.ended()).toList();
    }

    @Override
    public Submitted submit(JobRequest request) throws SlurmException {
        call("submit");
        if (refuseWith != 0) {
            throw new SlurmException(Kind.REFUSED, refuseWith, "no");
        }
        SubmitFault fault = submitFault;
        submitFault = SubmitFault.NONE;
        switch (fault) {
            case NONE -> {
                return new Submitted(add(request).id, misread);
            }
            case REPLY_LOST -> add(request);
            case LATE -> late.add(request);
            case REQUEST_LOST -> {}
        }
        throw new SlurmException(Kind.UNANSWERED, 5004, "timed out");
    }

    @Override
    public Map<Long, JobState> states(String user, Set<Long> ids) throws SlurmException {
        call("states");
        return jobs.stream()
                .filter(job -> ids.contains(job.id) && !job.purged)
                .collect(Collectors.toMap(job -> job.id, job -> JobState.parse(job.state)));
    }

    @Override
    public Optional<Job> job(String user, long id) throws SlurmException {
        call("job");
        return find(user, id).filter(job -> !job.purged).map(Entry::view);
    }

    @Override
    public Optional<Job> accounted(String user, long id) throws SlurmException {
        if (accountingDown) {
            throw new SlurmException(Kind.UNREACHABLE, 7000, "no database");
        }
        return find(user, id).map(Entry::view);
    }

    @Override
    public List<Job> jobs(String user) throws SlurmException {
        call("jobs");
        return jobs.stream()
                .filter(job -> job.isVisibleTo(user) && !job.purged)
                .map(Entry::view)
                .toList();
    }

    @Override
    public Set<String> gpuTypes(String user) {
        return Set.of("a40");
    }

    @Override
    public List<Job> jobsOf(String user, String id) throws SlurmException {
        Optional<Job> job = job(user, Long.parseLong(id));
        return (job.isPresent() ? job : accounted(user, Long.parseLong(id)))
                .stream().toList();
    }

    @Override
    public void cancel(String user, long id) throws SlurmException {
        call("cancel");
        find(user, id).filter(job -> !job.ended()).ifPresent(job -> {
            beforeCancel.accept(job);
            job.cancelledBy = user;
            job.end("CANCELLED", 0);
        });
    }

    @Override
    public void cancelIfPending(String user, long id) throws SlurmException {
        if (job(user, id).filter(job -> job.state().pending()).isPresent()) {
            cancel(user, id);
        }
    }

    @Override
    public void setTimeLimit(String user, long id, int minutes) throws SlurmException {
        call("update");
        Entry job = find(user, id).orElseThrow();
        job.end = job.end == null ? null : job.end.minus(Duration.ofMinutes(job.minutes - minutes));
        job.minutes = minutes;
    }

    @Override
    public void setBeginTime(String user, long id, Instant time) throws SlurmException {
        call("update");
        find(user, id)
                .filter(job -> job.state.equals("PENDING"))
                .ifPresent(job -> job.start = time.truncatedTo(ChronoUnit.SECONDS));
    }

    private Optional<Entry> find(String user, long id) {
        return jobs.stream()
                .filter(job -> job.id == id && job.isVisibleTo(user))
                .findFirst();
    }

    private void call(String name) throws SlurmException {
        calls.add(name);
        if (down) {
            throw new SlurmException(Kind.UNREACHABLE, 1800, "cannot connect");
        }
    }
}
