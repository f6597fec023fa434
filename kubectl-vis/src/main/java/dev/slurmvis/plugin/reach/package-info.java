/** The two ways to a session's node: the gateway, and ssh. */
@NullMarked
package dev.slurmvis.plugin.reach;

import org.jspecify.annotations.NullMarked;
