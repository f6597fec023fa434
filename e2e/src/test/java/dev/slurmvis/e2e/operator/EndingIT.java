package dev.slurmvis.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Phase;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.e2e.support.Command;
import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** "Why did it die?" Two of the answers take a minute or more, so their sessions run while the other tests do. */
@LabTest
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class EndingIT {
    private static final int WARNING_COLOUR = 0xB45309;

    private final Lab lab;

    EndingIT(Lab lab) {
        this.lab = lab;
    }

    @BeforeAll
    static void startTheSlowOnes(Lab lab) {
        lab.kubectl("label", "node", "gpu2", "slurmvis.dev/node=false", "--overwrite")
                .output();
        lab.eventually(
                "gpu2 has no agent", () -> assertThat(lab.agents().pods()).hasSize(1));
        Command.of("e2e/lab", "kubectl", "apply", "--namespace=bob", "--filename=-")
                .reading("""
                apiVersion: slurmvis.dev/v1alpha1
                kind: VisSession
                metadata: {name: minute}
                spec: {slurm: {timeLimit: 1m, nodeList: gpu1}}
                ---
                apiVersion: slurmvis.dev/v1alpha1
                kind: VisSession
                metadata: {name: unserved}
                spec: {slurm: {nodeList: gpu2}}
                """)
                .run()
                .output();
    }

    @AfterAll
    static void removeThem(Lab lab) {
        lab.kubectl("label", "node", "gpu2", "slurmvis.dev/node=true", "--overwrite")
                .output();
        lab.kubectl("delete", "vis", "minute", "unserved", "--namespace=bob", "--ignore-not-found")
                .output();
        lab.agents().start();
    }

    @Test
    @Order(1)
    void theUserIsWarnedOnScreenAndByMail() throws IOException {
        Session session = lab.existingSession("bob", "minute").awaitReady();
        RfbClient viewer = session.vnc();

        lab.eventually(
                "the banner shows",
                () -> assertThat(viewer.capture().pixel(5, 5) & 0xFFFFFF).isEqualTo(WARNING_COLOUR));
        lab.eventually(
                "both mails arrive",
                () -> assertThat(Mailbox.about(lab, session)).hasSize(2));
        assertThat(Mailbox.about(lab, session))
                .satisfiesExactly(
                        ready -> assertThat(ready)
                                .contains(
                                        "To: bob@lab.test",
                                        "is ready",
                                        session.status()
                                                .endpoints()
                                                .vnc()
                                                .tunnel()
                                                .openssh()),
                        warning -> assertThat(warning).contains("ends soon", "Save your work"))
                .noneMatch(mail -> mail.contains(session.password()));
        assertThat(lab.operator().log(-1)
                        + lab.kubectl("get", "vis,events", "-n", "bob", "--output=yaml")
                                .output())
                .doesNotContain(session.password());
    }

    @Test
    void outOfMemory() {
        Session session = lab.session("alice", "greedy", """
                slurm: {nodeList: gpu1, memory: 400M}
                app: {image: %s, command: [tail, /dev/zero]}
                """.formatted(Lab.APP_IMAGE));

        assertThat(failure(session, "OutOfMemory")).contains("400M", "slurm.memory");
        lab.eventually(
                "the mail arrives",
                () -> assertThat(Mailbox.about(lab, session)).anyMatch(mail -> mail.contains("failed: OutOfMemory")));
    }

    @Test
    void anExitCodeWithTheLastLinesOfOutput() {
        Session session =
                lab.session("alice", "crash", "{slurm: {nodeList: gpu1}, app: {script: 'echo no licence; exit 3'}}");

        assertThat(failure(session, "AppFailed"))
                .contains("code 3", "no licence", session.status().job().output());
        assertThat(session.status().job().exitCode()).isEqualTo(3);
    }

    @Test
    void cancelledAndByWhom() {
        Session session =
                lab.session("alice", "cancelled", "slurm: {nodeList: gpu1}").awaitReady();
        lab.login().sh("scancel " + session.jobId());

        assertThat(session.awaitReason("Cancelled").message()).contains("cancelled by root");
    }

    @Test
    void anImageThatCannotBePulledAndTheEditThatMendsIt() {
        Session session = lab.session(
                "alice", "typo", "{slurm: {nodeList: gpu1}, app: {image: 'localhost:1/missing', command: [xeyes]}}");
        assertThat(failure(session, "ImagePullFailed")).contains("localhost:1/missing");

        session.edit("app: {image: %s}".formatted(Lab.APP_IMAGE));
        assertThat(session.awaitReady().status().attempt()).isEqualTo(2);
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void aJobThatSlurmHasForgottenIsLookedUpAndNotResubmitted() {
        Session session =
                lab.session("alice", "forgotten", "slurm: {nodeList: gpu1}").awaitReady();
        Host login = lab.login();
        lab.operator().stop();
        lab.afterTest(() -> login.sh("sed -i /^MinJobAge/d /etc/slurm/slurm.conf && scontrol reconfigure"));
        login.sh("echo MinJobAge=2 >>/etc/slurm/slurm.conf && scontrol reconfigure && scancel " + session.jobId());
        lab.eventually(
                "the job is purged",
                () -> assertThat(login.run("scontrol show job " + session.jobId())
                                .stderr())
                        .contains("Invalid job id"));
        lab.operator().start();

        SessionStatus status = session.awaitReason("Cancelled");
        assertThat(status.message()).contains("cancelled by root");
        assertThat(status.attempt()).isOne();
    }

    @Test
    @Order(Order.DEFAULT + 2)
    void aNodeWithNoAgent() {
        assertThat(failure(lab.existingSession("bob", "unserved"), "NoAgent")).contains("gpu2");
    }

    @Test
    @Order(Order.DEFAULT + 3)
    void theTimeLimit() {
        Session session = lab.existingSession("bob", "minute");

        assertThat(session.awaitPhase(Phase.Completed))
                .extracting(SessionStatus::reason)
                .isEqualTo("TimeLimit");
        assertThat(session.status().message()).contains("time limit of 1m");
        assertThat(Mailbox.about(lab, session))
                .as("no mail went twice, although the operator was restarted")
                .hasSize(2);
    }

    @Test
    @Order(Order.DEFAULT + 4)
    void aNodeFailure() {
        Session session =
                lab.session("alice", "unlucky", "slurm: {nodeList: gpu1}").awaitReady();
        lab.repairAfterTest(() -> lab.setNodeState("gpu1", "resume"));
        lab.login().sh("scontrol update nodename=gpu1 state=down reason=test");

        assertThat(failure(session, "NodeFailure")).contains("gpu1");
    }

    private static String failure(Session session, String reason) {
        SessionStatus status = session.awaitPhase(Phase.Failed);
        assertThat(status.reason()).as(status.message()).isEqualTo(reason);
        return status.message();
    }
}
