/** Turns a session, its profile, its tenant and the site's defaults into one plan. */
@NullMarked
package dev.slurmvis.operator.plan;

import org.jspecify.annotations.NullMarked;
