/** Decides what a session's status is and what to do next. Nothing here reads a clock, a file or the network. */
@NullMarked
package dev.slurmvis.operator.lifecycle;

import org.jspecify.annotations.NullMarked;
