/** One class for each command, and the options that they share. */
@NullMarked
package dev.slurmvis.plugin.command;

import org.jspecify.annotations.NullMarked;
