/** Which GPUs a job has, and whether they can render. */
@NullMarked
package dev.slurmvis.agent.gpu;

import org.jspecify.annotations.NullMarked;
