/** The gateway: a session's page, and its desktop over a WebSocket. */
@NullMarked
package dev.slurmvis.gateway;

import org.jspecify.annotations.NullMarked;
