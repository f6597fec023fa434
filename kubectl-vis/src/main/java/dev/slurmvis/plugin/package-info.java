/** The kubectl plugin. */
@NullMarked
package dev.slurmvis.plugin;

import org.jspecify.annotations.NullMarked;
