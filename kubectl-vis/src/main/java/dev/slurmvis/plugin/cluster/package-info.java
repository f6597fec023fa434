/** Kubernetes, by way of the user's own kubectl. */
@NullMarked
package dev.slurmvis.plugin.cluster;

import org.jspecify.annotations.NullMarked;
