package dev.slurmvis.operator.lifecycle;

import dev.slurmvis.api.Condition;
import dev.slurmvis.api.Endpoints;
import dev.slurmvis.api.Names;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.TenantSpec;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Decides which mail is due, and writes it. Status records what has gone, so each goes once. None holds a password. */
final class Notices {
    /** Turning mail on must not tell people of every failure that they have kept as a record. */
    private static final Duration STALE_FAILURE = Duration.ofHours(1);

    private final Draft draft;
    private final String to;
    private final String namespace;
    private final String name;

    private Notices(Draft draft, String to) {
        this.draft = draft;
        this.to = to;
        namespace = draft.seen.session().namespace();
        name = draft.seen.session().name();
    }

    static void send(Draft draft) {
        draft.mailed.putAll(draft.seen.results().mailed());
        TenantSpec tenant = draft.seen.tenant();
        String domain = draft.site.mailDomain();
        if (domain == null || tenant == null || draft.seen.deleting()) {
            return;
        }
        if (tenant.email() != null) {
            new Notices(draft, tenant.email()).send();
        } else if (!domain.isEmpty()
                && draft.site.objectionTo(tenant.slurmUser()).isEmpty()) {
            new Notices(draft, tenant.slurmUser().replaceFirst("@.*", "") + "@" + domain).send();
        }
    }

    private void send() {
        JobDraft job = draft.job;
        // A spec that never became a job has only its generation to tell one failure from the next.
        String run = job == null ? "generation " + draft.seen.generation() : draft.attempt + "." + job.restarts;
        if (draft.phase == Phase.Failed && isRecent()) {
            once("failed", run, "failed: " + draft.why.reason(), draft.why.message() + "\n");
        } else if (job != null && draft.phase == Phase.Running && draft.says(Reason.Ready)) {
            Instant end = job.endsAt;
            if (!once("ready", run, "is ready", instructions(end))
                    && end != null
                    && !draft.waitsFor(end.minus(draft.site.warnBeforeEnd()))) {
                once(
                        "ending",
                        run,
                        "ends soon",
                        "The session reaches its time limit at " + Explanation.time(end)
                                + ". Save your work before then.\n");
            }
        }
    }

    private boolean isRecent() {
        return draft.seen
                .status()
                .condition(Condition.STALLED)
                .map(stalled -> stalled.lastTransitionTime().plus(STALE_FAILURE).isAfter(draft.now))
                .orElse(true);
    }

    /** Says whether the mail is still to go. */
    private boolean once(String kind, String run, String news, String text) {
        boolean due = !run.equals(draft.mailed.get(kind));
        if (due) {
            draft.act(new Action.Mail(
                    kind,
                    run,
                    to,
                    "Session " + name + " " + news,
                    text + "\nFor its present state: kubectl describe vis " + name + " -n " + namespace + "\n"));
        }
        return due;
    }

    private String instructions(@Nullable Instant end) {
        String until = end == null ? "" : "\nThe session ends at " + Explanation.time(end) + " at the latest.\n";
        Endpoints.Vnc vnc = draft.endpoints == null ? null : draft.endpoints.vnc();
        if (vnc == null || draft.endpoints == null || draft.endpoints.paraview() != null) {
            return draft.why.message() + "\n" + until;
        }
        return """
                Your desktop is ready on %s.

                1. Open the tunnel, and leave it running:
                     %s
                   or, with PuTTY:
                     %s
                2. Get the password:
                     kubectl get secret %s -n %s -o go-template='{{.data.password | base64decode}}'
                3. Point a VNC viewer at localhost:%d.
                """.formatted(
                                vnc.host(),
                                vnc.tunnel().openssh(),
                                vnc.tunnel().plink(),
                                Names.accessSecret(name),
                                namespace,
                                vnc.port())
                + until;
    }
}
