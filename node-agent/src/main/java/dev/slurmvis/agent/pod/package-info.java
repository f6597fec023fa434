/** The session pod. */
@NullMarked
package dev.slurmvis.agent.pod;

import org.jspecify.annotations.NullMarked;
