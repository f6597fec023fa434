/** The commands and environments of a session's programs. */
@NullMarked
package dev.slurmvis.agent.launch;

import org.jspecify.annotations.NullMarked;
