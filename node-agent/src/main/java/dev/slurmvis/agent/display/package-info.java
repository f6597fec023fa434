/** The X server: its configuration, its credentials, and what its failures mean. */
@NullMarked
package dev.slurmvis.agent.display;

import org.jspecify.annotations.NullMarked;
