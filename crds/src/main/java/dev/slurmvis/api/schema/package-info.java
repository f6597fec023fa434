/** What the schemas say that fabric8's own annotations cannot. */
@NullMarked
package dev.slurmvis.api.schema;

import org.jspecify.annotations.NullMarked;
