/** What the agent knows of each session, kept under {@code /run} so that its successor knows it too. */
@NullMarked
package dev.slurmvis.agent.state;

import org.jspecify.annotations.NullMarked;
