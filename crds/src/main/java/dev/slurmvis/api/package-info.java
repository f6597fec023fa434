/** The resources of {@code slurmvis.dev/v1alpha1}. The CRDs and the API reference are generated from these types. */
@NullMarked
package dev.slurmvis.api;

import org.jspecify.annotations.NullMarked;
