package dev.slurmvis.operator.lifecycle;

import dev.slurmvis.operator.slurm.Job;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a job.
 *
 * @param job null if the controller has no such job of this session, and slurmdbd has not said how it ended
 */
public record Sighting(long id, @Nullable Job job) {}
