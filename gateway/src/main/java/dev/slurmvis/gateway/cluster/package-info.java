/** What the gateway knows of Kubernetes, and the one field that it writes there. */
@NullMarked
package dev.slurmvis.gateway.cluster;

import org.jspecify.annotations.NullMarked;
