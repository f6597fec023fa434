package dev.slurmvis.agent.run;

import dev.slurmvis.agent.config.AgentConfig;
import dev.slurmvis.agent.config.Rendering;
import dev.slurmvis.agent.config.ThisNode;
import dev.slurmvis.agent.gpu.GpuWatch;
import dev.slurmvis.agent.gpu.JobGpus;
import dev.slurmvis.agent.host.Cgroups;
import dev.slurmvis.agent.host.FolderEvents;
import dev.slurmvis.agent.host.ProcFs;
import dev.slurmvis.agent.host.TcpTable;
import dev.slurmvis.agent.pod.SessionPods;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** What all runs on a node share. */
public record Surroundings(
        AgentConfig config,
        ThisNode node,
        ProcFs proc,
        Cgroups cgroups,
        TcpTable tcp,
        JobGpus gpus,
        GpuWatch gpuWatch,
        SessionPods pods,
        FolderEvents folderEvents,
        Clock clock) {

    public Rendering rendering() {
        return config.rendering().onNode(node.name());
    }

    Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }
}
