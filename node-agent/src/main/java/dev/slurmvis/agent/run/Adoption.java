package dev.slurmvis.agent.run;

import dev.slurmvis.agent.checkin.Caller;
import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.host.HostProcess;
import dev.slurmvis.agent.host.ProcFs;
import dev.slurmvis.agent.launch.Command;
import dev.slurmvis.agent.launch.Commands;
import dev.slurmvis.agent.pod.SessionPod;
import dev.slurmvis.agent.state.Role;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves each container's waiting process into the job, and only then lets it run its payload. */
final class Adoption {
    private static final Logger LOG = LoggerFactory.getLogger(Adoption.class);

    private final RunContext run;
    private final ProcFs proc;
    private final Map<Role, Caller> waiting = new ConcurrentHashMap<>();

    Adoption(RunContext run) {
        this.run = run;
        proc = run.around().proc();
    }

    /** Holds the calling thread until the gate has been released or has gone. */
    void serve(Role role, Caller gate) throws IOException {
        if (gate.process().identity().uid() != run.record().process().identity().uid()
                || !run.record().containers().contains(role)) {
            return;
        }
        waiting.put(role, gate);
        run.session().alarm().ring();
        try {
            gate.receive();
        } finally {
            waiting.remove(role, gate);
        }
    }

    /** Releases the gates whose turn has come. */
    void releaseWaiting() throws IOException, SessionFailure {
        Pod pod = run.pod().orElse(null);
        for (Role role : Role.values()) {
            Caller gate = waiting.get(role);
            if (pod != null && gate != null && run.isTurnOf(role) && waiting.remove(role, gate)) {
                try {
                    release(role, gate, pod);
                } finally {
                    gate.hangUp();
                }
            }
        }
    }

    private void release(Role role, Caller gate, Pod pod) throws IOException, SessionFailure {
        HostProcess child = gate.process();
        if (!proc.isAlive(child) || !isInPod(child, pod)) {
            return;
        }
        GateCheck.require(proc.read(child.pid(), "mountinfo"));
        requireSameIds(child.identity(), run.record().process().identity());
        if (role == Role.VNC) {
            run.progress().password = proc.environment(child.pid()).get(SessionPod.PASSWORD);
        }
        try {
            run.around().cgroups().join(child.pid(), run.jobPid());
            // The kubelet shields critical pods from the OOM killer; in the job, everything takes the same chance.
            Files.writeString(proc.file(child.pid(), "oom_score_adj"), proc.read(run.jobPid(), "oom_score_adj"));
        } catch (IOException e) {
            if (proc.isAlive(child) && proc.isAlive(run.record().process())) {
                throw new SessionFailure(
                        NodeReason.AdoptionFailed,
                        "The %s container could not be moved into the job's cgroups (%s). Tell an administrator."
                                .formatted(role.container(), e));
            }
        }
        // If the job has ended by now, Slurm may have made its last sweep before the move.
        if (!proc.isAlive(child) || !proc.isAlive(run.record().process())) {
            return;
        }
        run.progress().appReleased |= role == Role.APP;
        run.save();
        Commands commands = run.commands();
        Command command = switch (role) {
            case DISPLAY -> commands.display();
            case VNC -> commands.vnc();
            case RELAY -> commands.relay();
            case APP -> commands.app();
        };
        gate.send(command.toOrder("run"));
        LOG.debug("Released {}", role.container());
    }

    /** Asks of the gate's first process, which stays where the kubelet put it even if its child has moved already. */
    private boolean isInPod(HostProcess child, Pod pod) throws IOException {
        String uid = pod.getMetadata().getUid();
        // The systemd driver spells the dashes as underscores.
        return run.around().cgroups().of(child.parent()).values().stream()
                .anyMatch(path -> path.replace('_', '-').contains("pod" + uid));
    }

    static void requireSameIds(HostProcess.Identity container, HostProcess.Identity job) throws SessionFailure {
        if (container.equals(job)) {
            return;
        }
        List<Long> extra = container.groups().stream()
                .filter(group -> !job.groups().contains(group))
                .toList();
        if (container.uid() == job.uid() && !extra.isEmpty()) {
            throw new SessionFailure(
                    NodeReason.ImageAddsGroups,
                    "The image's /etc/group would add you to the groups %s, which your job is not in. Use an image without a user %d, or ask an administrator for containerd 2.0 or newer, which can ignore that file."
                            .formatted(extra, job.uid()));
        }
        throw new SessionFailure(
                NodeReason.AdoptionFailed,
                "A container runs as %s, but the job as %s. Tell an administrator: something changes session pods."
                        .formatted(container, job));
    }
}
