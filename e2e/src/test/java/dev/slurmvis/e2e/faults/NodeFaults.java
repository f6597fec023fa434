package dev.slurmvis.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Phase;
import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Leftovers;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Faults of a node that need their moment. For {@code e2e/lab faults}. */
@LabTest
class NodeFaults {
    private static final String ON_GPU2 = "slurm: {nodeList: gpu2}\n";

    @Test
    void aGpuThatStopsAnsweringShowsInStatusAndEndsNothing(Lab lab) throws IOException {
        Session session = lab.session("alice", "unlucky", ON_GPU2).awaitReady();
        RfbClient viewer = session.vnc();

        lab.gpus("gpu2").set(session.node().gpus().get(0).minor(), "error", 999);

        assertThat(session.await("the warning", status -> status.message().contains("NVML error 999"))
                        .phase())
                .isEqualTo(Phase.Running);
        assertThat(viewer.capture().width()).isEqualTo(1920);
    }

    @Test
    void aJobThatEndsWhileItsGatesWaitLeavesNothing(Lab lab) {
        Host node = lab.host("gpu2");
        Fault frozenAgent = Fault.named("freeze agent on gpu2");
        node.stopDaemon("kubelet");
        Session session = lab.session("alice", "cut-short", ON_GPU2);
        lab.eventually("it has a pod", () -> assertThat(session.pods()).hasSize(1));
        lab.repairAfterTest(() -> frozenAgent.end().accept(lab));
        frozenAgent.begin().accept(lab);
        node.sh("pgrep --runstates T -f '^java .*agent.Main'");
        node.startDaemon("kubelet");
        lab.eventually(
                "both gates wait",
                () -> assertThat(
                                node.run("pgrep -cf '^\\S*gate gate '").stdout().strip())
                        .isEqualTo("4"));

        lab.login().sh("scancel --full --signal=KILL " + session.jobId());

        lab.eventually(
                "they go with no agent",
                () -> assertThat(node.run("pgrep -af '^\\S*gate gate '").stdout())
                        .isEmpty());
        frozenAgent.end().accept(lab);
        lab.eventually("all is at rest", new Truth(lab)::assertAtRest);
    }

    @Test
    void aLaunchThatSlurmLosesShowsInStatusAndCanBeRunAgain(Lab lab) {
        Fault cut = Fault.named("cut off slurmd on gpu2");
        lab.repairAfterTest(() -> cut.end().accept(lab));
        cut.begin().accept(lab);
        Session session = lab.session("alice", "unlaunched", ON_GPU2);
        session.awaitReason("WaitingForAgent");
        // The controller saves its jobs within five seconds, and gives up on a launch after ten.
        lab.login().sh("sleep 6; sv kill slurmctld");
        cut.end().accept(lab);

        assertThat(session.awaitReason("CheckInOverdue").message()).contains("gpu2", "raise spec.run");
        Truth truth = new Truth(lab);
        assertThat(truth.wasNeverLaunched(session.resource().require())).isTrue();

        session.edit("run: 2");
        session.awaitReady();
        assertThat(truth.wasNeverLaunched(session.resource().require())).isFalse();
        lab.eventually("all is at rest", truth::assertAtRest);
    }

    @Test
    void theAllocationIsHeldUntilAContainerThatIgnoresSigtermIsGone(Lab lab) {
        Session session =
                lab.session("alice", "deaf", """
                display: {backend: EGL, vnc: false}
                app: {image: "%s", script: "trap '' TERM; echo up; sleep 86398"}""".formatted(Lab.APP_IMAGE)).awaitReady();
        lab.eventually("the app runs", () -> assertThat(session.output()).contains("up"));
        Host node = session.host();

        // On the node itself, so that nothing comes between the job's leaving the queue and the look.
        assertThat(node.sh("""
                        scancel %d; pgrep -cxf 'sleep 86398'
                        while [[ $(squeue --noheader --job %1$d) ]]; do sleep 0.05; done
                        pgrep -cxf 'sleep 86398' || true""".formatted(session.jobId())).lines()).containsExactly("1", "0");
    }

    @Test
    void aSessionOnADeadNodeCanBeDeletedAndTheNodeComesBackClean(Lab lab) {
        Session session = lab.session("alice", "stranded", ON_GPU2).awaitReady();
        Session kept = lab.session("bob", "stranded", ON_GPU2).awaitReady();
        Leftovers leftovers = Leftovers.of(session);
        NodeDeath.FAULT.begin().accept(lab);
        session.delete();
        assertThat(session.pods()).isEmpty();
        assertThat(kept.status().phase()).isEqualTo(Phase.Running);

        NodeDeath.FAULT.end().accept(lab);
        assertThat(kept.awaitReason("NodeFailure").message()).contains("gpu2");
        lab.eventually("nothing is left", leftovers::assertNothingAfterABoot);
        kept.edit("run: 2");
        kept.await("a new start", status -> status.phase() == Phase.Running);
        lab.eventually("all is at rest", new Truth(lab)::assertAtRest);
    }

    @Test
    void aFullRunRefusesNewSessionsAndSparesRunningOnes(Lab lab) throws IOException {
        Host node = lab.host("gpu2");
        String runs = "/run/slurmvis/runs";
        lab.afterTest(() -> {
            node.sh("umount --lazy " + runs);
            lab.agents().restart();
        });
        node.sh("mount -t tmpfs -o size=4m,mode=711 small " + runs);
        lab.agents().restart();
        Session running = lab.session("alice", "spared", ON_GPU2).awaitReady();
        RfbClient viewer = running.vnc();
        Leftovers leftovers = Leftovers.of(running);

        assertThat(node.run("head -c 8M /dev/zero >" + running.folder() + "/runtime/filler")
                        .error())
                .contains("No space left");
        lab.agents().restart();

        Session refused = lab.session("bob", "refused", ON_GPU2);
        assertThat(refused.awaitPhase(Phase.Failed).reason()).isEqualTo("AgentRefused");
        assertThat(refused.output()).contains("No space left", "free space in /run/slurmvis");
        assertThat(viewer.capture().width()).isEqualTo(1920);
        assertThat(running.status().reason()).isEqualTo("Ready");

        running.delete();
        lab.eventually("nothing is left", leftovers::assertNothing);
        refused.edit("run: 2");
        refused.await("a new start", status -> status.phase() == Phase.Running);
    }
}
