/** What the page is told of its session, and what it may ask for. */
@NullMarked
package dev.slurmvis.gateway.page;

import org.jspecify.annotations.NullMarked;
