package dev.slurmvis.operator.lifecycle;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What this process's actions for a session have found. A restart loses it, and every decision copes with that.
 *
 * @param submission what became of the submit of {@code submissionAttempt}
 * @param sighting the last reading of a job
 * @param outdated whether that reading is due to be repeated
 * @param cleanedAttempt the last attempt whose Secrets and pods have been removed
 * @param sweptAt when surplus jobs were last looked for
 * @param mailed for each kind of mail, the run that it was last sent for
 * @param tokensFor the stamp that the tokens were last renewed for
 */
public record Results(
        int submissionAttempt,
        @Nullable Submission submission,
        @Nullable Sighting sighting,
        boolean outdated,
        int cleanedAttempt,
        @Nullable Instant sweptAt,
        Map<String, String> mailed,
        @Nullable String tokensFor) {

    public static final Results NONE = new Results(0, null, null, false, -1, null, Map.of(), null);

    public Results submitted(int attempt, Submission outcome) {
        return new Results(attempt, outcome, sighting, outdated, cleanedAttempt, sweptAt, mailed, tokensFor);
    }

    public Results sighted(Sighting reading) {
        return new Results(
                submissionAttempt, submission, reading, outdated, cleanedAttempt, sweptAt, mailed, tokensFor);
    }

    public Results outdated(boolean due) {
        return new Results(submissionAttempt, submission, sighting, due, cleanedAttempt, sweptAt, mailed, tokensFor);
    }

    public Results cleaned(int attempt) {
        return new Results(submissionAttempt, submission, null, false, attempt, sweptAt, mailed, tokensFor);
    }

    public Results swept(Instant at) {
        return new Results(submissionAttempt, submission, sighting, outdated, cleanedAttempt, at, mailed, tokensFor);
    }

    public Results renewed(String stamp) {
        return new Results(submissionAttempt, submission, sighting, outdated, cleanedAttempt, sweptAt, mailed, stamp);
    }

    public Results mailed(String kind, String run) {
        Map<String, String> all = new HashMap<>(mailed);
        all.put(kind, run);
        return new Results(
                submissionAttempt, submission, sighting, outdated, cleanedAttempt, sweptAt, Map.copyOf(all), tokensFor);
    }
}
