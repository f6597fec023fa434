/** One WebSocket, from its token to its close. */
@NullMarked
package dev.slurmvis.gateway.visit;

import org.jspecify.annotations.NullMarked;
