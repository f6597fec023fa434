/** The operator: its configuration, and the wiring of its parts. */
@NullMarked
package dev.slurmvis.operator;

import org.jspecify.annotations.NullMarked;
