/** The node-local socket on which jobs check in and gates ask to be released. */
@NullMarked
package dev.slurmvis.agent.checkin;

import org.jspecify.annotations.NullMarked;
