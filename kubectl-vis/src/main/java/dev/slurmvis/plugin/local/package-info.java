/** The user's own machine: its terminal, its browser and its other programs. */
@NullMarked
package dev.slurmvis.plugin.local;

import org.jspecify.annotations.NullMarked;
