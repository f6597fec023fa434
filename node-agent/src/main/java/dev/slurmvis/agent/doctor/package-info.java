/** Whether a machine is fit to run sessions. */
@NullMarked
package dev.slurmvis.agent.doctor;

import org.jspecify.annotations.NullMarked;
