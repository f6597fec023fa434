/** What every long-running program of the project needs: logs, health, metrics and a configuration file. */
@NullMarked
package dev.slurmvis.daemon;

import org.jspecify.annotations.NullMarked;
