/** Looks at a session the way its user does. */
@NullMarked
package dev.slurmvis.e2e.viewer;

import org.jspecify.annotations.NullMarked;
