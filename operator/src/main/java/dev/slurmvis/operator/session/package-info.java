/** Observes sessions, stores what is decided about them, and carries it out. */
@NullMarked
package dev.slurmvis.operator.session;

import org.jspecify.annotations.NullMarked;
