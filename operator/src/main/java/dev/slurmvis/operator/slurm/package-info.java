/** The slurmrestd client, and the batch job that a session is. */
@NullMarked
package dev.slurmvis.operator.slurm;

import org.jspecify.annotations.NullMarked;
