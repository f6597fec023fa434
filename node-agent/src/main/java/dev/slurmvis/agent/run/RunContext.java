package dev.slurmvis.agent.run;

import dev.slurmvis.agent.cluster.WatchedSession;
import dev.slurmvis.agent.launch.Commands;
import dev.slurmvis.agent.state.Progress;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.agent.state.RunRecord;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.util.Optional;

/** The parts of one run that each stage of it works on. */
record RunContext(
        RunRecord record,
        Progress progress,
        RunFolder folder,
        JobLink job,
        WatchedSession session,
        Surroundings around) {

    void save() throws IOException {
        folder.save(progress);
    }

    int jobPid() {
        return record.process().pid();
    }

    String podName() {
        return record.podName(around.node().name());
    }

    Optional<Pod> pod() {
        return around.pods().find(podName());
    }

    Commands commands() {
        return new Commands(
                record, progress, folder, around.rendering(), around.config().programs());
    }
}
