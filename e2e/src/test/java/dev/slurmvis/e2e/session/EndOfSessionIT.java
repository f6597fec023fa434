package dev.slurmvis.e2e.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Phase;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Leftovers;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** However a session ends, all of it goes. */
@LabTest
class EndOfSessionIT {
    private static String app(String script) {
        return "app:\n  image: " + Lab.APP_IMAGE + "\n  script: |\n" + script.indent(4);
    }

    @Test
    void scancelEndsEverythingWithNoOperatorAndNoAgent(Lab lab) {
        Session session = lab.session("alice", "orphaned", app("""
                trap 'xdpyinfo >/dev/null && echo saved with the display still there; exit 0' TERM
                setsid glxgears >/dev/null 2>&1 &
                echo started; while :; do sleep 1 & wait $!; done""")).awaitReady();
        lab.eventually("the app runs", () -> assertThat(session.output()).contains("started"));
        Leftovers leftovers = Leftovers.of(session);
        lab.operator().stop();
        lab.agents().stop();

        lab.login().as("alice").sh("scancel " + session.jobId());
        lab.eventually("all has ended", leftovers::assertNoProcessOrPort);
        assertThat(session.output()).contains("saved with the display still there");

        lab.agents().start();
        lab.operator().start();
        session.awaitPhase(Phase.Completed);
        lab.eventually("nothing is left", leftovers::assertNothing);
    }

    @Test
    void deletingTheResourceCancelsTheJob(Lab lab) {
        Session session = lab.example("alice", "desktop.yaml").awaitReady();
        long job = session.jobId();
        Leftovers leftovers = Leftovers.of(session);

        session.delete();
        assertThat(lab.login().sh("scontrol show job " + job)).containsPattern("JobState=(CANCELLED|COMPLETING)");
        lab.eventually("nothing is left", leftovers::assertNothing);
    }

    @Test
    void sigkillLeavesNothingEither(Lab lab) {
        Session session = lab.session("alice", "killed", "{}").awaitReady();
        Leftovers leftovers = Leftovers.of(session);

        lab.login().as("alice").sh("scancel --full --signal=KILL " + session.jobId());
        lab.eventually("nothing is left", leftovers::assertNothing);
    }

    @Test
    void theAppsExitCodeAndOutputAreTheJobs(Lab lab) {
        Session session = lab.session("alice", "exits", app("echo to stdout; echo to stderr >&2; exit 3"));

        SessionStatus status = session.awaitPhase(Phase.Failed);
        assertThat(status.job().exitCode()).isEqualTo(3);
        assertThat(lab.login().sh("scontrol show job " + status.job().id())).contains("ExitCode=3:0");
        assertThat(session.output()).isEqualTo("to stdout\nto stderr");
        session.await("the last lines", now -> now.message().contains("to stderr"));
    }

    @Test
    void aNewAgentTakesOverWithoutTheViewerNoticing(Lab lab) throws IOException {
        Session session = lab.session("alice", "taken-over", "{}").awaitReady();
        RfbClient viewer = session.vnc();
        Leftovers leftovers = Leftovers.of(session);

        lab.agents().kill();
        lab.agents().start();
        session.edit("display: {resolution: 1366x768}");
        lab.eventually(
                "the screen has the new size",
                () -> assertThat(viewer.capture().width()).isEqualTo(1366));
        session.await(
                "the new size",
                status -> "1366x768".equals(status.nodes().get(0).resolution()));

        lab.kubectl(
                        "delete",
                        "pod",
                        "-n",
                        Lab.SESSIONS_NAMESPACE,
                        session.node().pod(),
                        "--wait=false")
                .output();
        session.awaitReason("PodDeleted");
        lab.eventually("nothing is left", leftovers::assertNothing);
    }
}
