package dev.slurmvis.operator.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmvis.operator.Yaml;
import dev.slurmvis.operator.lifecycle.Refusals;
import dev.slurmvis.operator.slurm.SlurmException.Kind;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The client against replies recorded from Slurm 26.05. */
class RestSlurmTest {
    static final JobMark MARK = new JobMark("alice", "scene", "968741b6-9415-4425-824c-c8c18df07bfb", 2);
    static final JobScript SCRIPT = new JobScript("/var/lib/slurmvis", "/usr/bin:/bin", 60, 600, 20);
    static final JobRequest REQUEST = request("{}");

    private Replay restd;
    private Slurm slurm;

    static JobRequest request(String spec) {
        return new JobRequest(MARK, "alice", "/home/alice", Yaml.plan(spec), List.of());
    }

    @BeforeEach
    void start() throws Exception {
        restd = new Replay();
        slurm = new RestSlurm(
                new Restd(
                        List.of(restd.url()),
                        HttpClients.create(Duration.ofSeconds(10), null),
                        user -> "token",
                        1000,
                        new SimpleMeterRegistry()),
                SCRIPT);
    }

    @AfterEach
    void stop() {
        restd.close();
    }

    @Test
    void submitsEveryFieldUnderTheNameThatSlurmKnows() throws Exception {
        restd.with("submit-full");

        Slurm.Submitted job = slurm.submit(request("""
                slurm: {partition: p, account: a, qos: q, reservation: r, constraint: x&y, nodeList: 'n[1-2]', exclude: n3,
                  exclusive: true, timeLimit: 1-12, nodes: 2, cpusPerTask: 3, memory: 1.5G, gpusPerNode: 2, gpuType: a40}
                """));

        assertThat(job).isEqualTo(new Slurm.Submitted(45, List.of()));
        Replay.Request sent = restd.requests.get(0);
        assertThat(sent.line()).isEqualTo("POST /slurm/v0.0.45/job/submit");
        assertThat(sent.headers().getFirst("X-SLURM-USER-NAME")).isEqualTo("alice");
        assertThat(sent.body().withObject("job").<JsonNode>without("script")).isEqualTo(Yaml.read("""
                {name: vis-scene-c8c18df07bfb-2, comment: 'slurmvis:alice/scene:968741b6-9415-4425-824c-c8c18df07bfb:2',
                 current_working_directory: /home/alice, standard_output: '/home/alice/.slurmvis/scene-%j.log', open_mode: [APPEND],
                 environment: ['PATH=/usr/bin:/bin'], partition: p, account: a, qos: q, reservation: r, constraints: x&y,
                 required_nodes: ['n[1-2]'], excluded_nodes: [n3], shared: [none], time_limit: 2160, minimum_nodes: 2,
                 maximum_nodes: 2, tasks: 2, tasks_per_node: 1, cpus_per_task: 3, memory_per_node: 1536,
                 tres_per_node: 'gres/gpu:a40:2', requeue: false}
                """, JsonNode.class));
    }

    @Test
    void aJobThatWasCreatedIsReportedWhateverElseSlurmSays() throws Exception {
        restd.with("err-flag", "err-gres-field", "submit-held");

        assertThat(slurm.submit(REQUEST)).isEqualTo(new Slurm.Submitted(65, List.of("Unknown flag \"NOPE\"")));
        assertThat(slurm.submit(REQUEST).misread()).singleElement().asString().contains("unknown field \"gres\"");
        assertThat(slurm.submit(REQUEST)).isEqualTo(new Slurm.Submitted(37, List.of()));
    }

    @ParameterizedTest
    @CsvSource({
        "err-partition, Refused, InvalidPartition",
        "err-account, Refused, InvalidAccount",
        "err-qos, Refused, InvalidQos",
        "err-resv, Refused, InvalidReservation",
        "err-feature, Refused, InvalidConstraint",
        "err-gres-many, Refused, ImpossibleRequest",
        "enforce-part-limits, Refused, TimeLimitTooLong",
        "auth-unknownuser-submit, Refused, UnknownUser",
        "err-partition-drained, Deferred, PartitionUnavailable",
        "err-maxjobcount, Deferred, SlurmBusy",
        "err-qos-maxsubmit, Deferred, SubmitLimit",
        "auth-expired-submit, Deferred, SlurmAuthenticationFailed",
        "auth-none-submit, Deferred, SlurmAuthenticationFailed",
        "down-submit, Deferred, SlurmUnavailable",
        "frozen-submit, Unanswered, SlurmUnavailable",
        "hang-up, Unanswered, SlurmUnavailable"
    })
    void sortsFailedSubmits(String recording, String outcome, String reason) {
        restd.with(recording);

        assertThat(Refusals.of(failure(() -> slurm.submit(REQUEST)), REQUEST, null)
                        .toString())
                .startsWith(outcome + "[why=Explanation[reason=" + reason + ",");
        assertThat(restd.requests).hasSize(1);
    }

    @Test
    void tellsAnUnknownGpuTypeFromAnImpossibleSize() {
        restd.with("err-gres-type");
        JobRequest request = request("slurm: {gpuType: A40}");
        SlurmException error = failure(() -> slurm.submit(request));

        assertThat(Refusals.mayBeGpuType(error, request.slurm())).isTrue();
        assertThat(Refusals.of(error, request, Set.of("a40")).toString())
                .contains("InvalidGpuType", "type A40", "one of: a40");
        assertThat(Refusals.of(error, request, Set.of("A40")).toString())
                .contains("ImpossibleRequest", "1 A40 GPU, 4 CPUs and 16G");
    }

    @Test
    void readsARunningJob() throws Exception {
        restd.with("job-running");

        assertThat(slurm.job("alice", 45))
                .contains(new Job(
                        45,
                        "full",
                        "uid-123",
                        1000L,
                        JobState.RUNNING,
                        "None",
                        "",
                        0,
                        "n1",
                        Instant.ofEpochSecond(1798904675),
                        Instant.ofEpochSecond(1798904975),
                        5,
                        0,
                        0,
                        "",
                        ""));
    }

    @ParameterizedTest
    @CsvSource({
        "job-failed, FAILED, NonZeroExitCode, 3, 0",
        "pending-estimate, PENDING, Resources, 0, 0",
        "requeued, PENDING, BeginTime, 0, 1",
        "timeout, TIMEOUT, TimeLimit, 0, 0",
        "node-failure, NODE_FAIL, NodeDown, 129, 0",
        "bad-stdout-job, FAILED, RaisedSignal, 181, 0",
        "cancelling, CANCELLED+COMPLETING, None, 0, 0"
    })
    void readsJobsInOtherStates(String recording, String state, String reason, int exitCode, int restarts)
            throws Exception {
        restd.with(recording, "dbd-down-db");

        assertThat(slurm.job("alice", 1).orElseThrow())
                .extracting(job -> job.state().toString(), Job::reason, Job::exitCode, Job::restarts)
                .containsExactly(state, reason, exitCode, restarts);
    }

    @Test
    void aForgottenJobIsNotAnOutageAndAnOutageIsNotAForgottenJob() throws Exception {
        restd.with("purged-get", "db-by-id", "db-unknown", "down-job", "dbd-down-db");

        assertThat(slurm.job("alice", 123)).isEmpty();
        assertThat(slurm.accounted("alice", 123).orElseThrow())
                .extracting(Job::name, Job::comment, job -> job.state().base(), Job::end)
                .containsExactly("viz-70dcacda6", "uid=abc", "COMPLETED", Instant.ofEpochSecond(1798905053));
        assertThat(slurm.accounted("alice", 999_999)).isEmpty();
        assertThat(failure(() -> slurm.job("alice", 130)).kind()).isEqualTo(Kind.UNANSWERED);
        assertThat(failure(() -> slurm.accounted("alice", 130)).kind()).isEqualTo(Kind.UNREACHABLE);
    }

    @Test
    void asksForStatesInOneCall() throws Exception {
        restd.with("state-repeated", "state-unknown", "state-repeated");

        assertThat(slurm.states("slurm", Set.of(128L, 129L)))
                .isEqualTo(Map.of(128L, JobState.PENDING, 129L, JobState.PENDING));
        assertThat(slurm.states("slurm", Set.of(999_999L))).isEmpty();
        assertThat(slurm.states(
                        "slurm",
                        java.util.stream.LongStream.range(129, 2000).boxed().collect(Collectors.toSet())))
                .containsOnlyKeys(129L);
        assertThat(restd.requests)
                .extracting(Replay.Request::line)
                .containsExactly(
                        "GET /slurm/v0.0.45/jobs/state/?job_id=128&job_id=129",
                        "GET /slurm/v0.0.45/jobs/state/?job_id=999999",
                        "GET /slurm/v0.0.45/jobs/state/");
    }

    @Test
    void aCancelThatFailsIsAnErrorEvenWithStatus200() throws Exception {
        restd.with("cancel-own", "cancel-finished", "cancel-unknown", "cancel-other", "down-cancel", "update-denied");
        for (int harmless = 0; harmless < 3; harmless++) {
            slurm.cancel("alice", 71);
        }

        assertThat(failure(() -> slurm.cancel("bob", 71))).hasMessage("Access/permission denied");
        assertThat(failure(() -> slurm.cancel("alice", 71)).kind()).isEqualTo(Kind.UNANSWERED);
        assertThat(failure(() -> slurm.setTimeLimit("alice", 71, 20)).kind()).isEqualTo(Kind.REFUSED);
    }

    @Test
    void theOldestApiHasNoCancelFilterSoTheStateIsReadFirst() throws Exception {
        restd.newestVersion = restd.oldestVersion = 40;
        restd.with("job-running", "pending-estimate", "cancel-own");

        slurm.cancelIfPending("alice", 1);
        slurm.cancelIfPending("alice", 2);

        assertThat(restd.requests)
                .extracting(Replay.Request::line)
                .containsExactly("GET /slurm/v0.0.40/job/1", "GET /slurm/v0.0.40/job/2", "DELETE /slurm/v0.0.40/job/2");
    }

    static SlurmException failure(org.junit.jupiter.api.function.Executable call) {
        return org.junit.jupiter.api.Assertions.assertThrows(SlurmException.class, call);
    }
}
