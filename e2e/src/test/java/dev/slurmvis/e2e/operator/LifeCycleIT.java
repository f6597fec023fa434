package dev.slurmvis.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.slurmvis.api.Condition;
import dev.slurmvis.api.Names;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What happens to a running session, and what does not. */
@LabTest
class LifeCycleIT {
    private final Lab lab;

    LifeCycleIT(Lab lab) {
        this.lab = lab;
    }

    @Test
    void aPreemptedSessionIsRequeuedAndReachableAgain() throws IOException {
        Session session = lab.example("alice", "preemptible.yaml").awaitReady();
        NodeStatus before = session.node();
        Session fragile = lab.session(
                        "alice", "fragile", "slurm: {qos: overcap, nodeList: %s}".formatted(before.name()))
                .awaitReady();
        long job = session.jobId();

        lab.login().as("bob").sbatch("--nodes 1 --gpus 4 --output /dev/null --nodelist " + before.name(), "sleep 600");

        // Left alone, Slurm would hold the job for two minutes, which is twice as long as this waits.
        session.await("its second run", status -> status.job().restarts() == 1 && status.phase() == Phase.Running);
        assertThat(session.jobId()).isEqualTo(job);
        assertThat(session.status().endpoints().vnc().host()).isNotEqualTo(before.host());
        assertThat(session.status().nodes())
                .singleElement()
                .extracting(NodeStatus::pod)
                .isNotEqualTo(before.pod());
        assertThat(session.vnc().capture().width()).isEqualTo(1920);
        assertThat(fragile.awaitPhase(Phase.Failed).reason()).isEqualTo("Preempted");
        lab.eventually(
                "each start has its mail",
                () -> assertThat(Mailbox.about(lab, session))
                        .filteredOn(mail -> mail.contains("is ready"))
                        .hasSize(2));
    }

    @Test
    void editsLeaveTheProcessesOfARunningSessionUntouched() throws IOException {
        Session session = lab.example("alice", "glxgears.yaml").awaitReady();
        String processes = "pgrep --uid alice 'Xorg|x11vnc|glxgears'";
        String before = session.host().sh(processes);
        RfbClient viewer = session.vnc();

        session.edit("{app: {command: [xeyes]}, slurm: {memory: 2G, timeLimit: 30m}, display: {resolution: 1024x768}}");

        SessionStatus status = session.await(
                "the live edits",
                now -> now.plan().slurm().timeLimitMinutes() == 30
                        && "1024x768".equals(now.nodes().get(0).resolution()));
        assertThat(status.phase()).isEqualTo(Phase.Running);
        assertThat(status.condition(Condition.UP_TO_DATE).orElseThrow())
                .extracting(Condition::status, Condition::reason)
                .containsExactly("False", "RestartNeeded");
        assertThat(status.job().endsAt()).isEqualTo(status.job().startsAt().plus(Duration.ofMinutes(30)));
        lab.eventually(
                "the viewer sees the new size",
                () -> assertThat(viewer.capture().width()).isEqualTo(1024));
        assertThat(session.host().sh(processes)).isEqualTo(before).hasLineCount(3);

        String password = session.password();
        session.edit("run: 2");
        assertThat(session.awaitReady().status().job().id())
                .isGreaterThan(status.job().id());
        assertThat(session.host().sh("pgrep --uid alice --list-name 'glxgears|xeyes'"))
                .endsWith("xeyes")
                .hasLineCount(1);
        assertThat(session.password()).isNotEqualTo(password);
    }

    @Test
    void stoppingGivesTheAppItsGracePeriodAndCanBeUndone() {
        Session session =
                lab.session("alice", "careful", """
                app:
                  image: %s
                  script: |
                    trap 'sleep 2; echo work saved; exit' TERM
                    echo working
                    sleep 600 & wait
                """.formatted(Lab.APP_IMAGE)).awaitReady();
        lab.eventually("the app runs", () -> assertThat(session.output()).contains("working"));

        session.edit("stopped: true");

        assertThat(session.awaitPhase(Phase.Stopped).condition(Condition.READY)).isEmpty();
        assertThat(session.output()).contains("work saved");
        assertThat(lab.login().sh("squeue --noheader --user alice")).isEmpty();
        session.edit("stopped: false");
        assertThat(session.awaitReady().status().attempt()).isEqualTo(2);
    }

    @Test
    void suspensionPausesTheIdleTimeout() {
        Session session = lab.session("alice", "idle", "{}").awaitReady();
        lab.login().sh("scontrol suspend " + session.jobId());
        assertThat(session.awaitPhase(Phase.Suspended).job().endsAt()).isNull();

        session.edit("idleTimeout: 3s");
        await().during(Duration.ofSeconds(6)).until(() -> session.node().state() == NodeStatus.State.Ready);
        lab.login().sh("scontrol resume " + session.jobId());

        assertThat(session.awaitReady().status().job().endsAt()).isNotNull();
        SessionStatus end = session.awaitPhase(Phase.Completed);
        assertThat(end.reason()).isEqualTo("IdleTimeout");
        assertThat(end.message()).contains("for 3s");
    }

    @Test
    void applyingAFinishedSessionAgainDoesNothing() {
        Session session = lab.example("alice", "script.yaml");
        assertThat(session.awaitPhase(Phase.Completed).reason()).isEqualTo("Exited");
        assertThat(session.output()).containsPattern("frame 3 on display :\\d");
        session.await("its clean-up", status -> status.ledger().needsCleanUp() == null);
        String version = session.resource().require().getMetadata().getResourceVersion();

        lab.example("alice", "script.yaml");

        await().during(Duration.ofSeconds(2))
                .until(() -> session.resource()
                        .require()
                        .getMetadata()
                        .getResourceVersion()
                        .equals(version));
        lab.kubectl("wait", "--for=condition=Finished", "vis/script", "-n", "alice", "--timeout=5s")
                .output();
        assertThat(lab.kubectl("events", "--for=vissession/script", "-n", "alice")
                        .output())
                .containsPattern("(?s)Normal +(Scheduling|WaitingForAgent) .*Normal +Exited ");
    }

    @Test
    void removingTheFinalizerByForceStillEndsTheJob() {
        Session session = lab.session("alice", "forced", "slurm: {timeLimit: 3d}");
        session.awaitPhase(Phase.Queued);
        Host login = lab.login();
        lab.repairAfterTest(() -> login.sh("sv cont slurmctld"));
        login.sh("sv pause slurmctld");

        session.resource().delete();
        session.awaitReason("Stopping");
        lab.kubectl("patch", "vis", "forced", "-n", "alice", "--type=merge", "--patch", "metadata: {finalizers: null}")
                .output();
        login.sh("sv cont slurmctld");

        var copies =
                lab.kubernetes().secrets().inNamespace(Lab.SESSIONS_NAMESPACE).withLabel(Names.SESSION_NAME, "forced");
        lab.eventually(
                "its Secret has gone",
                () -> assertThat(copies.list().getItems()).isEmpty());
        lab.eventually(
                "the job has ended",
                () -> assertThat(login.sh("squeue --noheader --user alice")).isEmpty());
    }

    @Test
    void aSessionOnTwoNodesIsReadyWhenBothAre() {
        Session session = lab.session("alice", "wide", "slurm: {nodes: 2, gpusPerNode: 2}")
                .awaitReady();

        assertThat(session.status().nodes())
                .hasSize(2)
                .allSatisfy(node -> assertThat(node.gpus()).hasSize(2))
                .filteredOn(NodeStatus::first)
                .hasSize(1);
    }
}
