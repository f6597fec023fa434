/** The relay between pvserver and its client. It runs in the session's pod, as the user and inside the job. */
@NullMarked
package dev.slurmvis.agent.relay;

import org.jspecify.annotations.NullMarked;
