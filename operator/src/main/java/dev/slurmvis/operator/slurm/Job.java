package dev.slurmvis.operator.slurm;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What Slurm says of one job. Texts are empty where it says nothing.
 *
 * @param reason Slurm's word for why the job waits or failed
 * @param description the longer text that Slurm has for some reasons
 * @param start the start or, while the job waits, the estimate
 * @param signal the signal that ended the batch script, or 0
 */
public record Job(
        long id,
        String name,
        String comment,
        @Nullable Long uid,
        JobState state,
        String reason,
        String description,
        int restarts,
        String nodes,
        @Nullable Instant start,
        @Nullable Instant end,
        int timeLimitMinutes,
        int returnCode,
        int signal,
        String failedNode,
        String cancelledBy) {

    /** As a shell would report it. */
    public int exitCode() {
        return signal > 0 ? 128 + signal : returnCode;
    }

    Job withCanceller(String user) {
        return new Job(
                id,
                name,
                comment,
                uid,
                state,
                reason,
                description,
                restarts,
                nodes,
                start,
                end,
                timeLimitMinutes,
                returnCode,
                signal,
                failedNode,
                user);
    }

    static Job fromController(JsonNode job) {
        return new Job(
                job.path("job_id").asLong(),
                job.path("name").asText(),
                job.path("comment").asText(),
                job.has("user_id") ? job.path("user_id").asLong() : null,
                state(job.path("job_state")),
                job.path("state_reason").asText(),
                job.path("state_description").asText(),
                job.path("restart_cnt").asInt(),
                job.path("nodes").asText(),
                time(job.path("start_time")),
                time(job.path("end_time")),
                (int) number(job.path("time_limit")),
                (int) number(job.at("/exit_code/return_code")),
                (int) number(job.at("/exit_code/signal/id")),
                job.path("failed_node").asText(),
                "");
    }

    static Job fromAccounting(JsonNode job) {
        return new Job(
                job.path("job_id").asLong(),
                job.path("name").asText(),
                job.at("/comment/job").asText(),
                null,
                state(job.at("/state/current")),
                job.at("/state/reason").asText(),
                "",
                job.path("restart_cnt").asInt(),
                job.path("nodes").asText().replace("None assigned", ""),
                time(job.at("/time/start")),
                time(job.at("/time/end")),
                (int) number(job.at("/time/limit")),
                (int) number(job.at("/exit_code/return_code")),
                (int) number(job.at("/exit_code/signal/id")),
                job.path("failed_node").asText(),
                job.path("kill_request_user").asText());
    }

    static JobState state(JsonNode words) {
        return JobState.of(words.valueStream().map(JsonNode::asText).toList());
    }

    /** Slurm writes a number plainly, or as {@code {set, infinite, number}}. Unset is 0. */
    private static long number(JsonNode value) {
        return value.path("set").asBoolean() ? value.path("number").asLong() : value.asLong();
    }

    /** Slurm's "never" is 0, or one of the two largest 32-bit numbers. */
    private static @Nullable Instant time(JsonNode value) {
        long seconds = number(value);
        return seconds <= 0 || seconds >= 0xFFFF_FFFEL ? null : Instant.ofEpochSecond(seconds);
    }
}
