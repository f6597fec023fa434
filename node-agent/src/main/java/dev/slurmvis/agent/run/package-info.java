/** The life of one run of a session on this node, from its check-in to its clean-up. */
@NullMarked
package dev.slurmvis.agent.run;

import org.jspecify.annotations.NullMarked;
