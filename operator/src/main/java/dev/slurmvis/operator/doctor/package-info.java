/** Checks of a whole installation, which run in pods of their own: {@code helm test}, and the guard of an uninstall. */
@NullMarked
package dev.slurmvis.operator.doctor;

import org.jspecify.annotations.NullMarked;
