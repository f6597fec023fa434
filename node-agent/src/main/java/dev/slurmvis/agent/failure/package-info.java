/** Why a node could not serve a session. */
@NullMarked
package dev.slurmvis.agent.failure;

import org.jspecify.annotations.NullMarked;
