/** The listening port: files, and the step from HTTP to a WebSocket. */
@NullMarked
package dev.slurmvis.gateway.http;

import org.jspecify.annotations.NullMarked;
