package dev.slurmvis.operator.slurm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmvis.operator.slurm.Restd.Call;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Slurm through slurmrestd. */
public final class RestSlurm implements Slurm {
    /** More ids than this would outgrow a proxy's limit on URLs; the unfiltered list is small enough. */
    private static final int MOST_IDS_IN_A_URL = 200;

    private static final int FIRST_VERSION_WITH_CANCEL_FILTERS = 41;
    private static final Pattern TYPED_GPU = Pattern.compile("(?:^|,)gpu:([^:,(]+):[0-9]");

    private final Restd restd;
    private final JobScript script;

    public RestSlurm(Restd restd, JobScript script) {
        this.restd = restd;
        this.script = script;
    }

    @Override
    public Submitted submit(JobRequest request) throws SlurmException {
        JsonNode reply = restd.send(
                new Call("submit", request.user(), "POST", "/slurm/{v}/job/submit", request.toJson(script), true));
        long id = reply.path("job_id").asLong();
        if (id <= 0) {
            throw new SlurmException(SlurmException.Kind.UNANSWERED, "slurmrestd gave neither a job id nor an error");
        }
        // Complaints of the parser point into the request; others, such as "job is held", are about a correct job.
        List<String> misread = Stream.of("errors", "warnings")
                .flatMap(list -> reply.path(list).valueStream())
                .filter(complaint -> complaint.path("source").asText().startsWith("#/"))
                .map(complaint -> complaint.path("description").asText())
                .filter(text -> text.toLowerCase(Locale.ROOT).contains("unknown"))
                .toList();
        return new Submitted(id, misread);
    }

    @Override
    public Map<Long, JobState> states(String user, Set<Long> ids) throws SlurmException {
        // The parameter is repeated because a list with commas is refused.
        String filter = ids.size() > MOST_IDS_IN_A_URL
                ? ""
                : ids.stream().sorted().map(id -> "job_id=" + id).collect(Collectors.joining("&", "?", ""));
        Map<Long, JobState> states = new HashMap<>();
        jobsIn(Call.get("states", user, "/slurm/{v}/jobs/state/" + filter).withEachJob(job -> {
            // Array and heterogeneous jobs have ids such as 12_3, which read as 0 and are never ours.
            long id = job.path("job_id").asLong();
            if (ids.contains(id)) {
                states.put(id, Job.state(job.path("state")));
            }
        }));
        return states;
    }

    @Override
    public Optional<Job> job(String user, long id) throws SlurmException {
        Optional<Job> job;
        try {
            job = jobsIn(Call.get("job", user, "/slurm/{v}/job/" + id))
                    .valueStream()
                    .map(Job::fromController)
                    .findFirst();
        } catch (SlurmException e) {
            if (e.code() == SlurmException.UNKNOWN_JOB) {
                return Optional.empty();
            }
            throw e;
        }
        return job.map(found -> found.state().is("CANCELLED") ? withCanceller(user, found) : found);
    }

    @Override
    public Optional<Job> accounted(String user, long id) throws SlurmException {
        return jobsIn(Call.get("accounting", user, "/slurmdb/{v}/job/" + id))
                .valueStream()
                .max(Comparator.comparingLong(run -> run.at("/time/submission").asLong()))
                .map(Job::fromAccounting);
    }

    @Override
    public List<Job> jobsOf(String user, String id) throws SlurmException {
        String path = "/{v}/job/" + id.replace("_*", "");
        List<Job> known = List.of();
        try {
            known = jobsIn(Call.get("job", user, "/slurm" + path))
                    .valueStream()
                    .map(Job::fromController)
                    .toList();
        } catch (SlurmException e) {
            if (e.code() != SlurmException.UNKNOWN_JOB) {
                throw e;
            }
        }
        if (known.stream().anyMatch(job -> !job.state().ended())) {
            return known;
        }
        // The controller may have forgotten the job, or some of an array's tasks. What it still knows is newer.
        Map<Long, Job> jobs = new TreeMap<>();
        try {
            jobsIn(Call.get("accounting", user, "/slurmdb" + path))
                    .valueStream()
                    .sorted(Comparator.comparingLong(
                            run -> run.at("/time/submission").asLong()))
                    .map(Job::fromAccounting)
                    .filter(job -> job.state().ended())
                    .forEach(job -> jobs.put(job.id(), job));
        } catch (SlurmException noAccounting) {
            if (known.isEmpty()) {
                throw noAccounting;
            }
        }
        known.forEach(job -> jobs.put(job.id(), job));
        return List.copyOf(jobs.values());
    }

    @Override
    public List<Job> jobs(String user) throws SlurmException {
        Map<Long, Job> jobs = new TreeMap<>();
        jobsIn(Call.get("jobs", user, "/slurm/{v}/jobs").withEachJob(each -> {
            Job job = Job.fromController(each);
            if (JobMark.anyIsOn(job)) {
                jobs.put(job.id(), job);
            }
        }));
        return List.copyOf(jobs.values());
    }

    @Override
    public Set<String> gpuTypes(String user) throws SlurmException {
        return restd.send(Call.get("nodes", user, "/slurm/{v}/nodes"))
                .path("nodes")
                .valueStream()
                .flatMap(node -> TYPED_GPU.matcher(node.path("gres").asText()).results())
                .map(match -> match.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    @Override
    public void cancel(String user, long id) throws SlurmException {
        signal(new Call("cancel", user, "DELETE", "/slurm/{v}/job/" + id, null, false));
    }

    @Override
    public void cancelIfPending(String user, long id) throws SlurmException {
        if (restd.version() >= FIRST_VERSION_WITH_CANCEL_FILTERS) {
            ObjectNode filter = JsonNodeFactory.instance.objectNode().put("signal", "SIGKILL");
            filter.putArray("jobs").add(String.valueOf(id));
            filter.putArray("job_state").add("PENDING");
            signal(new Call("cancel", user, "DELETE", "/slurm/{v}/jobs", filter, false));
        } else if (job(user, id).filter(job -> job.state().pending()).isPresent()) {
            // A job that starts between the two calls is cancelled before anyone can have connected to it.
            cancel(user, id);
        }
    }

    @Override
    public void setTimeLimit(String user, long id, int minutes) throws SlurmException {
        update(user, id, "time_limit", minutes);
    }

    @Override
    public void setBeginTime(String user, long id, Instant time) throws SlurmException {
        update(user, id, "begin_time", time.getEpochSecond());
    }

    private void update(String user, long id, String field, long value) throws SlurmException {
        ObjectNode change = JsonNodeFactory.instance.objectNode();
        change.putObject(field).put("set", true).put("number", value);
        restd.send(new Call("update", user, "POST", "/slurm/{v}/job/" + id, change, false));
    }

    /** A cancel that failed is still answered with 200, and says so further down. */
    private void signal(Call call) throws SlurmException {
        try {
            for (JsonNode result : restd.send(call).path("status")) {
                int code = result.at("/error/code").asInt();
                if (code != 0) {
                    throw SlurmException.numbered(
                            code, result.at("/error/string").asText());
                }
            }
        } catch (SlurmException e) {
            if (e.code() != SlurmException.UNKNOWN_JOB && e.code() != SlurmException.ALREADY_DONE) {
                throw e;
            }
        }
    }

    /** Only slurmdbd knows who cancelled a job, and not every site has one. */
    private Job withCanceller(String user, Job job) {
        try {
            return job.withCanceller(
                    accounted(user, job.id()).map(Job::cancelledBy).orElse(""));
        } catch (SlurmException noAccounting) {
            return job;
        }
    }

    /** A reply without the list must not pass for "no such job". */
    private JsonNode jobsIn(Call call) throws SlurmException {
        JsonNode jobs = restd.send(call).path("jobs");
        if (!jobs.isArray()) {
            throw new SlurmException(SlurmException.Kind.UNANSWERED, "slurmrestd's reply has no list of jobs");
        }
        return jobs;
    }
}
