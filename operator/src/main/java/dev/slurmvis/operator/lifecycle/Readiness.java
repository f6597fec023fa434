package dev.slurmvis.operator.lifecycle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.Endpoints;
import dev.slurmvis.api.Names;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.NodeStatus.State;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.Plan;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Describes a session whose job runs: how far its nodes have come and, once all are ready, how to connect. */
final class Readiness {
    /** A check-in takes well under a second. */
    private static final Duration LATE_CHECK_IN = Duration.ofSeconds(30);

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
        } else if (draft.nodes.isEmpty() && job.startsAt != null && !draft.waitsFor(job.startsAt.plus(LATE_CHECK_IN))) {
            // It is not cancelled: a program may be at work behind an agent that cannot report.
            draft.say(
                    Phase.Starting,
                    Reason.CheckInOverdue.because("Slurm says that job " + job.id + " is running on "
                            + requireNonNullElse(job.nodes, "its nodes")
                            + ", but no agent has reported it. A prolog may be slow, or the agent down or cut off."
                            + " Or Slurm has lost the job's launch, which it can take half an hour to notice."
                            + " Wait, or raise spec.run to start again."));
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
        Tunnels tunnels = Tunnels.of(draft, requireNonNull(job.user));
        Integer port = plan.display().vnc() ? first.vncPort() : null;
        Endpoints.Vnc vnc = port == null
                ? null
                : new Endpoints.Vnc(host, port, host + ":" + port, tunnels.forward(port, host, port));
        Endpoints.ParaView paraview = plan.paraview() == null
                ? null
                : paraView(
                        plan.paraview(),
                        first,
                        host,
                        tunnels,
                        draft.seen.session().uid());
        draft.endpoints = vnc == null && paraview == null ? null : new Endpoints(vnc, paraview, null);

        String secret = Names.accessSecret(draft.seen.session().name());
        String message;
        if (paraview != null) {
            message =
                    "ParaView %s is ready on %s. Run `%s`, load %s from the Secret %s into a ParaView %1$s client, and connect."
                            .formatted(
                                    paraview.version(), host, paraview.tunnel().openssh(), Names.SERVER_FILE, secret);
        } else if (vnc != null) {
            message =
                    "The desktop is ready on %s. Run `%s`, point a VNC viewer at localhost:%d, and give it the password in the Secret %s."
                            .formatted(host, vnc.tunnel().openssh(), vnc.port(), secret);
        } else {
            message = "Running on " + host + ", without VNC.";
        }
        // A node that is ready and gives some other reason has a warning, such as that its GPU has stopped answering.
        String warning = draft.nodes.stream()
                .filter(node ->
                        node.reason() != null && !Reason.Ready.name().equals(node.reason()) && node.message() != null)
                .map(node -> node.message() + " ")
                .findFirst()
                .orElse("");
        draft.say(Phase.Running, Reason.Ready.because(warning + message));
    }

    private static Endpoints.@Nullable ParaView paraView(
            Plan.ParaView plan, NodeStatus first, String node, Tunnels tunnels, String sessionUid) {
        String version = first.paraviewVersion();
        String login = plan.reverseHost();
        Integer port = login == null ? first.paraviewPort() : Integer.valueOf(plan.reversePortOf(sessionUid));
        if (version == null || port == null) {
            return null;
        }
        String host = requireNonNullElse(login, node);
        int local = Endpoints.ParaView.LOCAL_PORT;
        return new Endpoints.ParaView(
                host,
                port,
                host + ":" + port,
                version,
                login == null ? tunnels.forward(local, host, port) : tunnels.reverse(host, port, local));
    }
}
