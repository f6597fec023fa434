package dev.slurmvis.operator.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.Endpoints;
import dev.slurmvis.api.Links;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.operator.lifecycle.Observation.Identity;

/** What a job offers from the moment Slurm has it: a page with tokens of its own run, and a login for its output. */
final class WaysIn {
    private WaysIn() {}

    static String stamp(Draft draft, JobDraft job) {
        return Links.stamp(draft.attempt, job.restarts, draft.seen.annotations());
    }

    static void offer(Draft draft) {
        JobDraft job = draft.liveJob();
        if (job == null || job.id == null || job.user == null) {
            return;
        }
        String stamp = stamp(draft, job);
        if (stamp.equals(draft.seen.results().tokensFor())) {
            draft.tokensFor = stamp;
        } else if (!stamp.equals(draft.tokensFor)) {
            draft.act(new Action.RenewTokens(stamp));
        }
        offerPage(draft);
        offerLogin(draft, job, job.user);
    }

    private static void offerPage(Draft draft) {
        if (!draft.site.gatewayUrl().isEmpty()) {
            Identity session = draft.seen.session();
            Endpoints ready = requireNonNullElse(draft.endpoints, new Endpoints(null, null, null));
            var page = new Endpoints.Web(draft.site.gatewayUrl() + Links.path(session.namespace(), session.name()));
            draft.endpoints = new Endpoints(ready.vnc(), ready.paraview(), page);
        }
    }

    /** It stays in the status of a finished session, whose output is the most wanted. */
    private static void offerLogin(Draft draft, JobDraft job, String user) {
        String host = draft.site.ssh().loginHost();
        if (host.isEmpty()) {
            host = draft.nodes.stream()
                    .filter(NodeStatus::first)
                    .map(node -> requireNonNullElse(node.host(), node.name()))
                    .findFirst()
                    .orElse(null);
        }
        job.login = host == null ? null : Tunnels.of(draft, user).login(host);
    }
}
