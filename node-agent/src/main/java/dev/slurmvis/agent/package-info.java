/** The node agent: it turns a Slurm job that checks in into a running session. */
@NullMarked
package dev.slurmvis.agent;

import org.jspecify.annotations.NullMarked;
