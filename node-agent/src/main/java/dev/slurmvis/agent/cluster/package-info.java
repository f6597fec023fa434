/** The agent's view of a session resource, and its entry in that session's status. */
@NullMarked
package dev.slurmvis.agent.cluster;

import org.jspecify.annotations.NullMarked;
