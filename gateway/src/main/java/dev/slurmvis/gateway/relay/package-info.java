/** Carries bytes between a WebSocket and a port of a node. */
@NullMarked
package dev.slurmvis.gateway.relay;

import org.jspecify.annotations.NullMarked;
