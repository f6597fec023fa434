package dev.slurmvis.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Endpoints;
import dev.slurmvis.api.Links;
import dev.slurmvis.api.NodeStatus.State;
import dev.slurmvis.api.SessionStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunningTest {
    @Test
    void aReadyEntryIsEnoughEvenWhileSlurmIsSilent() {
        World world = World.queued("{}");
        world.job().run();
        world.slurm.down = true;
        world.report(State.Starting, "PullingImage").drain().is("Starting/PullingImage", "The agent's words.");
        world.report(State.Ready, "Ready").drain().is("Running/Ready", "scene-access");

        assertThat(world.status.endpoints().vnc())
                .isEqualTo(new Endpoints.Vnc(
                        "gpu1",
                        5901,
                        "gpu1:5901",
                        new Endpoints.Tunnel(
                                "ssh -N -L 5901:gpu1:5901 alice@login",
                                "plink -ssh -N -L 5901:gpu1:5901 alice@login")));
    }

    @Test
    void aRequeueAndARotationEachGetNewTokensOnce() {
        World world = World.running("slurm: {requeue: true}");
        assertThat(world.tokensMade).containsExactly("1.0");

        world.job().requeue();
        world.settle().is("Queued/Requeued");
        assertThat(world.status.endpoints().web().url()).isEqualTo("https://vis.example.org/s/alice/scene");
        world.annotations.put(Links.ROTATE, "a");
        world.wake().pass(60);

        assertThat(world.tokensMade).containsExactly("1.0", "1.1", "1.1.61");
        assertThat(world.status.ledger().tokensFor()).isEqualTo("1.1.61");
        assertThat(world.status.job().login()).isEqualTo("ssh alice@login");
    }

    @Test
    void severalNodesMustAllBeReady() {
        World world = World.running("slurm: {nodes: 2}").is("Starting/WaitingForAgent");

        world.report(world.job(), "gpu2", State.Ready, "Ready", null).drain().is("Running/Ready", "on gpu1");
    }

    @Test
    void aJobThatNeverChecksInIsCalledOverdueAndLeftAlone() {
        World world = World.queued("{}");
        world.job().run();
        world.pass(20).is("Starting/WaitingForAgent");

        world.pass(3600).is("Starting/CheckInOverdue", "raise spec.run");

        world.report(State.Ready, "Ready").drain().is("Running/Ready");
    }

    @Test
    void aRequeuedJobStartsWithoutDelayAndGetsANewEndpoint() {
        World world = World.running("slurm: {requeue: true}");
        world.report(State.Ended, "JobEnded").drain().is("Running/Ending");
        world.job().requeue();
        world.settle().is("Queued/Requeued");
        assertThat(world.status.nodes()).isEmpty();
        assertThat(world.status.endpoints().vnc()).isNull();
        assertThat(world.job().start).isBeforeOrEqualTo(world.now);

        assertThat(world.pass(60)
                        .start()
                        .is("Running/Ready")
                        .status
                        .endpoints()
                        .vnc()
                        .port())
                .isEqualTo(5902);
        assertThat(world.slurm.jobs).hasSize(1);
        assertThat(world.history).noneMatch(status -> status.phase().finished());
    }

    @Test
    void anEntryOfANewerRunProvesThatTheJobRunsAgain() {
        World world = World.running("slurm: {requeue: true}");
        world.job().requeue();
        world.job().run();
        world.slurm.down = true;

        assertThat(world.report(State.Ready, "Ready")
                        .drain()
                        .is("Running/Ready")
                        .status
                        .job()
                        .restarts())
                .isOne();
    }

    @Test
    void suspensionStopsTheClock() {
        World world = World.running("slurm: {timeLimit: 10m}");
        world.job().state = "SUSPENDED";
        world.pass(900).is("Suspended/Suspended");
        assertThat(world.status.job().endsAt()).isNull();
        assertThat(world.mail).hasSize(1);

        world.job().run();
        assertThat(world.settle().is("Running/Ready").status.job().endsAt()).isEqualTo(world.now.plusSeconds(600));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            COMPLETED     | 0  | Ended  | Exited        | Completed/Exited      | code 0
            FAILED        | 69 | Ended  | Exited        | Failed/AppFailed      | code 69. The output is in /home/alice/.slurmvis/scene-1.log
            FAILED        | 3  |        |               | Failed/AppFailed      | code 3
            FAILED        | 9  | Ended  | IdleTimeout   | Completed/IdleTimeout | for 1h
            FAILED        | 70 | Failed | DisplayLost   | Failed/DisplayLost    | The agent
            TIMEOUT       | 0  | Ended  | Exited        | Completed/TimeLimit   | limit of 4h
            OUT_OF_MEMORY | 0  | Failed | DisplayLost   | Failed/OutOfMemory    | its 16G
            PREEMPTED     | 1  | Ended  | JobEnded      | Failed/Preempted      | slurm.requeue
            NODE_FAIL     | 0  |        |               | Failed/NodeFailure    | failed
            CANCELLED     | 0  | Ended  | JobEnded      | Completed/Cancelled   | by root
            """)
    void saysWhyARunningSessionEnded(
            String state, int code, State report, String reportReason, String verdict, String words) {
        World world = World.running("idleTimeout: 1h");
        if (report != null) {
            world.report(world.job(), "gpu1", report, reportReason, code)
                    .drain()
                    .is("Running/Ending");
        }
        world.job().cancelledBy = "root";
        world.job().end(state, code);

        world.pass(6).is(verdict, words).restartOperator().pass(60).is(verdict);
        assertThat(world.history)
                .filteredOn(status -> status.phase().finished())
                .extracting(SessionStatus::reason)
                .containsOnly(world.status.reason());
        assertThat(world.hasSecrets).isFalse();
        assertThat(world.slurm.jobs).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "69, 0, NoAgent, gpu1",
        "70, 0, AgentRefused, scene-1.log",
        "75, 0, StartTimeout, in time",
        "0, 53, LaunchFailed, home folder"
    })
    void saysWhyASessionNeverStarted(int code, int signal, String reason, String words) {
        World world = World.queued("{}");
        world.job().signal = signal;
        world.job().end("FAILED", code);

        world.settle().is("Failed/" + reason, words);
    }

    @Test
    void namesTheNodesThatAnsweredWhenOneHasNoAgent() {
        World world = World.running("slurm: {nodes: 2}");
        world.report(world.job(), "gpu1", State.Ended, "JobEnded", 143).job().end("FAILED", 143);

        world.settle().is("Failed/NoAgent", "only on gpu1");
    }

    @Test
    void waitsAMomentForTheLastLinesOfOutput() {
        World world = World.running("{}");
        world.job().end("FAILED", 3);
        world.pass(2).is("Running/Ending");

        world.report(world.job(), "gpu1", State.Ended, "Exited", 3)
                .drain()
                .is("Failed/AppFailed", "output:\nlast\nlines");
    }

    @Test
    void cancelsAJobThatOutstaysItsFailureAndKeepsTheAgentsReason() {
        World world = World.queued("{}");
        world.job().run();
        world.report(State.Failed, "ImagePullFailed").pass(25);
        assertThat(world.job().ended()).isFalse();

        assertThat(world.pass(10).is("Failed/ImagePullFailed").job().state).isEqualTo("CANCELLED");
    }

    @Test
    void leavesThePodItsGracePeriodButDoesNotWaitForADeadNode() {
        World world = World.running("{}");
        world.job().end("CANCELLED+COMPLETING", 0);
        assertThat(world.delete().pass(25).is("Running/Stopping").hasSecrets).isTrue();

        assertThat(world.pass(10).gone).isTrue();
        assertThat(world.hasSecrets).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"false, Completed/TimeLimit", "true, Failed/JobLost"})
    void aForgottenJobIsLookedUpAndNeverResubmitted(boolean accountingDown, String verdict) {
        World world = World.running("{}");
        world.job().end("TIMEOUT", 0);
        world.job().purged = true;
        world.slurm.accountingDown = accountingDown;

        assertThat(world.restartOperator().pass(90).is(verdict).slurm.jobs).hasSize(1);
    }

    @Test
    void aJobWhoseStartACrashedControllerForgetsIsLostAndDidNotExit() {
        World world = World.running("{}");
        world.job().state = "PENDING";

        world.report(State.Ended, "JobEnded").pass(60).is("Failed/JobLost", "were killed");
        assertThat(world.slurm.alive()).isEmpty();
    }

    @Test
    void eachMailGoesOnceAcrossRestartsAndOutages() {
        World world = World.queued("slurm: {timeLimit: 10m, requeue: true}");
        world.mailDown = true;
        world.start().pass(10).mailDown = false;
        world.pass(30)
                .restartOperator()
                .pass(270)
                .restartOperator()
                .pass(5)
                .job()
                .requeue();
        world.settle().start().job().end("OUT_OF_MEMORY", 0);
        world.settle().restartOperator().pass(5);

        assertThat(world.mail)
                .extracting(text -> text.lines().findFirst().orElseThrow())
                .containsExactly(
                        "alice@example.org: Session scene is ready",
                        "alice@example.org: Session scene ends soon",
                        "alice@example.org: Session scene is ready",
                        "alice@example.org: Session scene failed: OutOfMemory");
        assertThat(world.mail.get(0))
                .contains("ssh -N -L 5901:gpu1:5901 alice@login", "kubectl get secret scene-access -n alice");
    }
}
