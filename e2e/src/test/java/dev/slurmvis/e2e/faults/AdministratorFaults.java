package dev.slurmvis.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Names;
import dev.slurmvis.api.Phase;
import dev.slurmvis.e2e.support.Command;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Leftovers;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What an administrator may do while people work. For {@code e2e/lab faults}. */
@LabTest
class AdministratorFaults {

    @Test
    void aDrainAnUninstallAndAnUpgradeAllLeaveASessionRunning(Lab lab) throws IOException {
        Session session = lab.session("alice", "working", "{}").awaitReady();
        RfbClient viewer = session.vnc();
        String node = session.node().name();
        long job = session.jobId();

        lab.repairAfterTest(() -> lab.kubectl("uncordon", node).output());
        assertThat(lab.kubectl("drain", node, "--force", "--ignore-daemonsets", "--timeout=3s")
                        .error())
                .contains("disruption budget");

        Command.Result uninstall = lab.helm("uninstall", "slurmvis", "--namespace", Lab.NAMESPACE, "--timeout=60s");
        assertThat(uninstall.error() + uninstall.stdout()).contains("slurmvis stays installed", "alice/working");
        assertThat(lab.helm("status", "slurmvis", "--namespace", Lab.NAMESPACE).output())
                .contains("STATUS: deployed");

        lab.reconfigure("logLevel: info");

        assertThat(viewer.capture().width()).isEqualTo(1920);
        assertThat(session.awaitReason("Ready").job().id()).isEqualTo(job);
    }

    @Test
    void withNoJobLeftItUninstallsAndRecordsCanStillBeDeleted(Lab lab) {
        Session record =
                lab.session("alice", "record", "{display: {backend: EGL, vnc: false}, app: {command: ['true']}}");
        record.awaitPhase(Phase.Completed);
        lab.eventually(
                "it has no finalizer",
                () -> assertThat(record.resource().require().getFinalizers()).isEmpty());
        lab.repairAfterTest(() -> Command.of("e2e/lab", "up").run().output());

        lab.helm("uninstall", "slurmvis", "--namespace", Lab.NAMESPACE, "--timeout=60s")
                .output();

        lab.eventually(
                "the operator has gone", () -> assertThat(lab.operator().pods()).isEmpty());
        assertThat(record.status().phase()).isEqualTo(Phase.Completed);
        record.delete();
    }

    @Test
    void deletingANamespaceEndsItsSessions(Lab lab) {
        lab.apply("""
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: leaving}}
                ---
                {apiVersion: slurmvis.dev/v1alpha1, kind: VisTenant, metadata: {name: leaving}, spec: {slurmUser: bob}}
                """).output();
        lab.session("leaving", "waiting", "slurm: {timeLimit: 3d}").awaitPhase(Phase.Queued);
        Leftovers leftovers =
                Leftovers.of(lab.session("leaving", "running", "{}").awaitReady());

        lab.kubectl("delete", "vistenant/leaving", "namespace/leaving", "--timeout=60s")
                .output();

        lab.eventually("nothing is left", leftovers::assertNothing);
        lab.eventually("all is at rest", new Truth(lab)::assertAtRest);
    }

    @Test
    void eitherSecretIsRestoredAndAFinalizerForcedOffUnseenStillEndsTheJob(Lab lab) {
        Session waiting = lab.session("bob", "waiting", "slurm: {timeLimit: 3d}");
        Session session = lab.session("alice", "forced", "{}").awaitReady();
        Leftovers leftovers = Leftovers.of(session);
        String password = session.password();
        var secrets = lab.kubernetes().secrets();
        for (var secret : List.of(
                secrets.inNamespace("alice").withName(session.status().secretName()),
                secrets.inNamespace(Lab.SESSIONS_NAMESPACE)
                        .withName(Names.podSecret(
                                session.resource().require().getMetadata().getUid())))) {
            var before = secret.require();
            secret.delete();
            lab.eventually("it is back", () -> assertThat(secret.get()).isNotNull());
            assertThat(secret.require().getData()).isEqualTo(before.getData());
            assertThat(secret.require().getMetadata().getAnnotations())
                    .isEqualTo(before.getMetadata().getAnnotations());
        }
        assertThat(session.password()).isEqualTo(password);

        lab.operator().stop();
        for (Session each : List.of(session, waiting)) {
            lab.kubectl(
                            "patch",
                            "vis",
                            each.name(),
                            "-n",
                            each.namespace(),
                            "--type=merge",
                            "--patch=metadata: {finalizers: null}")
                    .output();
            each.delete();
        }
        lab.operator().start();

        lab.eventually("nothing is left", leftovers::assertNothing);
        lab.eventually("all is at rest", new Truth(lab)::assertAtRest);
    }
}
