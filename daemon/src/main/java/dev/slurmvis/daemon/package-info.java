/** What the long-running programs share: logs, health, metrics, configuration, watches, and ways to share out work. */
@NullMarked
package dev.slurmvis.daemon;

import org.jspecify.annotations.NullMarked;
