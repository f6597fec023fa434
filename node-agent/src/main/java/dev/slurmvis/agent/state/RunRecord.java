package dev.slurmvis.agent.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slurmvis.agent.checkin.CheckIn;
import dev.slurmvis.agent.config.AgentConfig;
import dev.slurmvis.agent.host.HostProcess;
import dev.slurmvis.api.Backend;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.Texts;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** One run of a session on this node, as it was admitted. Its plan is the one that it started with. */
public record RunRecord(CheckIn checkIn, long jobId, HostProcess process, Plan plan, Instant checkedInAt) {

    /** Unique on the node, and short, since socket paths are. */
    public String id() {
        return jobId + "-" + process.pid();
    }

    public String podName(String node) {
        String run = String.join("/", checkIn.sessionUid(), "" + checkIn.attempt(), "" + checkIn.restarts(), node);
        String hash = UUID.nameUUIDFromBytes(run.getBytes(UTF_8)).toString().substring(0, 8);
        return Texts.head(checkIn.namespace() + "-" + checkIn.name().replace('.', '-'), 40) + "-" + jobId + "-" + hash;
    }

    public boolean hasVnc() {
        return checkIn.first() && plan.display().vnc();
    }

    /** Under EGL, only a desktop needs an X server. */
    public boolean hasDisplay() {
        return hasVnc() || plan.display().backend() == Backend.Xorg;
    }

    public boolean hasApp() {
        return checkIn.first() && plan.hasProgram();
    }

    public boolean hasAppInJob() {
        return hasApp() && plan.app().image() == null;
    }

    public boolean hasRelay() {
        return checkIn.first() && plan.isServer();
    }

    /** The login node of a reverse connection, on the node that makes it. */
    public Optional<String> reverseHost() {
        return Optional.ofNullable(hasRelay() ? plan.paraview() : null).map(Plan.ParaView::reverseHost);
    }

    /** Whether srun starts the program, on this node among others. */
    public boolean launchesTasks() {
        return plan.tasks().launchEach() && plan.app().image() == null;
    }

    /** Named by what a task knows, and alike on every node. */
    public Path taskTable() {
        return AgentConfig.TASKS.resolve(jobId + "-" + checkIn.restarts());
    }

    public Path taskScript() {
        return Path.of(taskTable() + ".script");
    }

    /** Empty if the run needs no pod. */
    public List<Role> containers() {
        return Arrays.stream(Role.values())
                .filter(role -> switch (role) {
                    case DISPLAY -> hasDisplay();
                    case VNC -> hasVnc();
                    case RELAY -> hasRelay();
                    case APP -> hasApp() && !hasAppInJob();
                })
                .toList();
    }
}
