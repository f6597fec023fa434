/** Gives a tenant's subjects their rights, and says whether the tenant can be used. */
@NullMarked
package dev.slurmvis.operator.tenant;

import org.jspecify.annotations.NullMarked;
