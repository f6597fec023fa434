/** Starts the lab's hosts. */
@NullMarked
package dev.slurmvis.e2e.hosts;

import org.jspecify.annotations.NullMarked;
