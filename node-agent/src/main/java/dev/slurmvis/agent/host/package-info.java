/** What the node's kernel knows and does: processes, cgroups, sockets and files. */
@NullMarked
package dev.slurmvis.agent.host;

import org.jspecify.annotations.NullMarked;
