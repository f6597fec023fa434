package dev.slurmvis.operator.lifecycle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.Endpoints;
import dev.slurmvis.api.Names;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.NodeStatus.State;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.Plan;
import java.util.Optional;

/** Describes a session whose job runs: how far its nodes have come and, once all are ready, how to connect. */
final class Readiness {
    private static final int SSH_PORT = 22;

    private Readiness() {}

    static void describe(Draft draft, JobDraft job, Plan plan) {
        Optional<NodeStatus> starting =
                draft.nodes.stream().filter(node -> node.state() != State.Ready).findFirst();
        int missing = plan.slurm().nodes() - draft.nodes.size();
        if (starting.isPresent()) {
            NodeStatus node = starting.get();
            draft.say(
                    Phase.Starting,
                    new Explanation(
                            requireNonNullElse(node.reason(), Reason.Starting.name()),
                            requireNonNullElse(node.message(), "Starting on " + node.name() + ".")));
        } else if (missing <= 0) {
            ready(draft, job, plan);
        } else if (job.state().configuring()) {
            draft.say(Phase.Starting, Reason.NodesBooting.because("Slurm is powering up the job's nodes."));
        } else {
            draft.say(
                    Phase.Starting,
                    Reason.WaitingForAgent.because("The job has started, and is checking in with the agent on "
                            + (plan.slurm().nodes() == 1 ? "its node." : "each of its nodes.")));
        }
    }

    private static void ready(Draft draft, JobDraft job, Plan plan) {
        NodeStatus first =
                draft.nodes.stream().filter(NodeStatus::first).findFirst().orElse(draft.nodes.get(0));
        String host = requireNonNullElse(first.host(), first.name());
        Integer port = first.vncPort();
        if (!plan.display().vnc() || port == null) {
            draft.say(Phase.Running, Reason.Ready.because("Running on " + host + ", without VNC."));
            return;
        }
        Endpoints.Tunnel tunnel = tunnel(draft.site, requireNonNull(job.user), host, port);
        draft.endpoints = new Endpoints(new Endpoints.Vnc(host, port, host + ":" + port, tunnel));
        draft.say(
                Phase.Running,
                Reason.Ready.because(
                        "The desktop is ready on %s. Run `%s`, point a VNC viewer at localhost:%d, and give it the password in the Secret %s."
                                .formatted(
                                        host,
                                        tunnel.openssh(),
                                        port,
                                        Names.accessSecret(draft.seen.session().name()))));
    }

    private static Endpoints.Tunnel tunnel(Site site, String user, String host, int port) {
        String forward = "-N -L %d:%s:%d %s@%s"
                .formatted(port, host, port, user, site.loginHost().isEmpty() ? host : site.loginHost());
        boolean usualPort = site.loginPort() == SSH_PORT;
        return new Endpoints.Tunnel(
                "ssh " + (usualPort ? "" : "-p " + site.loginPort() + " ") + forward,
                "plink -ssh " + (usualPort ? "" : "-P " + site.loginPort() + " ") + forward);
    }
}
