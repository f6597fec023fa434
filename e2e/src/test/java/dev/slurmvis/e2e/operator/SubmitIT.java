package dev.slurmvis.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Names;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.e2e.support.Command;
import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import io.fabric8.kubernetes.api.model.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From a manifest to exactly one job, or to a message that names the cause. */
@LabTest
class SubmitIT {
    private final Lab lab;

    SubmitIT(Lab lab) {
        this.lab = lab;
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            slurm: {partition: nowhere}      | InvalidPartition   | "nowhere"
            slurm: {account: lab-b}          | InvalidAccount     | "lab-b"
            slurm: {qos: gold}               | InvalidQos         | "gold"
            slurm: {reservation: none}       | InvalidReservation | "none"
            slurm: {constraint: quantum}     | InvalidConstraint  | "quantum"
            slurm: {nodeList: gpu9}          | InvalidNodes       | slurm.nodeList
            slurm: {gpuType: h100}           | InvalidGpuType     | one of: a40
            slurm: {gpusPerNode: 5}          | ImpossibleRequest  | 5 GPUs
            slurm: {memory: 1T}              | ImpossibleRequest  | 1024G
            display: {resolution: 20000x100} | InvalidSpec        | display.resolution: 20000x100 is out of range
            """)
    void aRefusalNamesItsCause(String spec, String reason, String words) {
        SessionStatus status = lab.session("alice", "refused", spec).awaitPhase(Phase.Failed);

        assertThat(status.reason()).as(status.message()).isEqualTo(reason);
        assertThat(status.message()).contains(words);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            slurmUser: root                     | PrivilegedUser | root
            slurmUser: nobody-here              | InvalidAccount | does not know this user
            {slurmUser: bob, home: /home/alice} | LaunchFailed   | /home/alice/.slurmvis
            """)
    void aMistakeInTheTenantIsNamedToo(String tenant, String reason, String words) {
        lab.apply("""
                apiVersion: slurmvis.dev/v1alpha1
                kind: VisTenant
                metadata: {name: default}
                spec:
                  %s
                """.formatted(tenant)).output();

        assertThat(lab.session("default", "mistaken", "{}").awaitReason(reason).message())
                .contains(words);
    }

    @Test
    void everyFieldOfTheRequestReachesSlurm() {
        Session session = lab.session("alice", "fields", """
                slurm: {partition: vis, account: lab-a, qos: overcap, nodeList: 'gpu[2]', exclude: gpu1, exclusive: true,
                  timeLimit: 1-12, cpusPerTask: 2, memory: 1.5gb, gpusPerNode: 2, gpuType: a40, requeue: true}
                """);
        session.awaitPhase(Phase.Queued);

        assertThat(lab.login().sh("scontrol show job " + session.jobId()))
                .contains(
                        "UserId=alice(",
                        "Partition=vis",
                        "Account=lab-a",
                        "QOS=overcap",
                        "ReqNodeList=gpu2",
                        "ExcNodeList=gpu1")
                .contains(
                        "OverSubscribe=NO",
                        "TimeLimit=1-12:00:00",
                        "CPUs/Task=2",
                        "MinMemoryNode=1.50G",
                        "gres/gpu:a40:2",
                        "Requeue=1");
    }

    @Test
    void aSessionItsProfileAndItsTenantConvergeInTheWorstOrder() throws IOException {
        lab.apply("{\"apiVersion\": \"v1\", \"kind\": \"Namespace\", \"metadata\": {\"name\": \"bob-gpu\"}}")
                .output();
        Session session = lab.session("bob-gpu", "first", "{profile: wall, display: {resolution: 800x600}}");
        assertThat(session.awaitReason("TenantMissing").message()).contains("VisTenant named bob-gpu");
        lab.afterTest(() -> lab.kubectl("delete", "vistenant", "bob-gpu").output());
        lab.kubectl("apply", "--filename=examples/tenant.yaml").output();
        assertThat(session.awaitReason("ProfileMissing").message()).contains("wall");
        lab.apply(Files.readString(Path.of("examples/profile.yaml"))).output();

        Plan plan = session.awaitReady().status().plan();
        assertThat(plan.display().resolution()).as("from the session").isEqualTo("800x600");
        assertThat(plan.slurm().timeLimitMinutes()).as("from the profile").isEqualTo(90);
        assertThat(plan.slurm().account()).as("from the tenant").isEqualTo("lab-b");
        assertThat(plan.slurm().cpusPerTask()).as("from the chart").isOne();

        lab.kubectl("create", "secret", "generic", "second-access", "-n", "bob-gpu")
                .output();
        lab.eventually(
                "bob reads his Secret", () -> readSecret("bob", "first-access").output());
        assertThat(readSecret("alice", "first-access").error()).contains("Forbidden");

        Session second = lab.session("bob-gpu", "second", "{}");
        second.awaitReason("SessionLimit");
        session.edit("stopped: true");
        second.awaitReason("SecretConflict");
        assertThat(readSecret("bob", "second-access").error()).contains("Forbidden");
    }

    @Test
    void aPullSecretIsCopiedOnceItExistsAndRemovedWithTheJob() {
        Session session = lab.session(
                "alice",
                "private",
                "app: {image: %s, command: [xeyes], imagePullSecrets: [registry]}".formatted(Lab.APP_IMAGE));
        assertThat(session.awaitReason("PullSecretMissing").message()).contains("registry");
        lab.apply("""
                apiVersion: v1
                kind: Secret
                metadata: {name: registry, namespace: alice}
                type: kubernetes.io/dockerconfigjson
                stringData: {.dockerconfigjson: '{"auths": {}}'}
                """).output();

        var copies =
                lab.kubernetes().secrets().inNamespace(Lab.SESSIONS_NAMESPACE).withLabel(Names.SESSION_NAME, "private");
        session.awaitReady();
        assertThat(copies.list().getItems())
                .extracting(Secret::getType)
                .containsExactlyInAnyOrder("Opaque", "kubernetes.io/dockerconfigjson");
        session.delete();
        assertThat(copies.list().getItems()).isEmpty();
    }

    @Test
    void killingTheOperatorBetweenSubmitAndStatusWriteYieldsOneServedJob() {
        // Any call makes the operator find the API version, which it could not once the controller is frozen.
        lab.session("alice", "warm-up", "slurm: {partition: nowhere}").awaitPhase(Phase.Failed);
        Host login = lab.login();
        lab.repairAfterTest(() -> login.sh("sv cont slurmctld"));
        login.sh("sv pause slurmctld");
        Session session = lab.session("alice", "crash", "{}");
        lab.eventually(
                "a message of a submit's size waits for the controller",
                () -> assertThat(login.sh("ss --tcp --no-header state established sport = 6817 | awk '$1 > 1000'"))
                        .isNotEmpty());

        lab.operator().kill();
        login.sh("sv cont slurmctld");
        String jobs = "squeue --noheader --states=all --format='%%i %%k' | awk '/%s/ {print $1}'"
                .formatted(session.resource().require().getMetadata().getUid());
        lab.eventually("Slurm has the job", () -> assertThat(login.sh(jobs)).isNotEmpty());
        assertThat(session.status().job().id()).isNull();
        lab.operator().start();

        assertThat(session.awaitReady().status().attempt()).isOne();
        assertThat(login.sh(jobs)).isEqualTo(String.valueOf(session.jobId()));
        assertThat(session.pods()).hasSize(1);
    }

    private Command.Result readSecret(String user, String name) {
        return lab.kubectl("get", "secret", name, "-n", "bob-gpu", "--as", user);
    }
}
