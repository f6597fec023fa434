/** Who may do what, and where the gateway may dial. */
@NullMarked
package dev.slurmvis.gateway.access;

import org.jspecify.annotations.NullMarked;
