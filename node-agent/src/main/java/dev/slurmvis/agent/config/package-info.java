/** The agent's settings. */
@NullMarked
package dev.slurmvis.agent.config;

import org.jspecify.annotations.NullMarked;
