package dev.slurmvis.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Phase;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import org.junit.jupiter.api.Test;

/** "Why isn't my job running?" */
@LabTest
class WaitingIT {
    private final Lab lab;

    WaitingIT(Lab lab) {
        this.lab = lab;
    }

    @Test
    void aSessionWaitsOnAGpuLimitAndSaysWhose() {
        administer("sacctmgr -i modify qos normal set MaxTRESPerUser=gres/gpu=%s", "1", "-1");
        Session first = lab.session("alice", "first", "{}").awaitReady();
        Session second = lab.session("alice", "second", "{}");
        assertThat(second.awaitReason("UserGpuLimit").message())
                .contains("more GPUs than one user may", "QOSMaxGRESPerUser");
        assertThat(lab.kubectl("get", "vis", "second", "-n", "alice").output()).contains("Queued", "UserGpuLimit");

        administer("sacctmgr -i modify account lab-b set GrpTRES=gres/gpu=%s", "1", "-1");
        assertThat(lab.session("bob", "lab", "slurm: {gpusPerNode: 2, qos: overcap}")
                        .awaitReason("GroupGpuLimit")
                        .message())
                .contains("your account");

        first.delete();
        second.awaitReady();
    }

    @Test
    void theFirstInLineWaitsForResourcesAndTheNextForItsTurn() {
        long hog =
                lab.login().as("bob").sbatch("--nodes 2 --gpus-per-node 4 --time 10 --output /dev/null", "sleep 600");
        lab.eventually(
                "it runs",
                () -> assertThat(lab.login().sh("squeue --noheader --format=%T --jobs " + hog))
                        .isEqualTo("RUNNING"));

        assertThat(lab.session("alice", "first", "{}")
                        .awaitReason("WaitingForResources")
                        .message())
                .contains("1 GPU, 1 CPU and 1G");
        lab.session("alice", "next", "{}").awaitReason("WaitingForPriority");
    }

    @Test
    void aSessionWaitsForDrainedOrReservedNodes() {
        administer("scontrol update nodename=gpu2 state=%s", "drain reason=test", "resume");
        Session drained = lab.session("alice", "drained", "slurm: {nodeList: gpu2}");
        assertThat(drained.awaitReason("NodesUnavailable").message()).contains("drained", "ReqNodeNotAvail");

        administer(
                "scontrol %s",
                "create reservation=works start=now+20minutes duration=10 nodes=ALL users=root flags=maint",
                "delete reservation=works");
        Session reserved = lab.session("alice", "reserved", "slurm: {nodeList: gpu1}");

        assertThat(reserved.awaitReason("NodesReserved").message()).contains("shorter slurm.timeLimit");
    }

    @Test
    void editsMendAWaitingSessionInPlaceWhereTheyCan() {
        long bystander = lab.login().as("alice").sbatch("--hold --output /dev/null", "true");
        Session session = lab.session("alice", "long", "slurm: {timeLimit: 3d}");
        assertThat(session.awaitReason("TimeLimitTooLong").message()).contains("3d is above what the partition allows");
        long firstJob = session.jobId();

        session.edit("slurm: {memory: 2G}");
        long secondJob = session.await(
                        "a second job", status -> status.attempt() == 2 && status.phase() == Phase.Queued)
                .job()
                .id();
        assertThat(lab.login().sh("squeue --noheader --user alice --format=%i").lines())
                .containsExactlyInAnyOrder("" + bystander, "" + secondJob);
        assertThat(secondJob).isNotEqualTo(firstJob);

        session.edit("slurm: {timeLimit: 2h}");
        assertThat(session.awaitReady().jobId()).isEqualTo(secondJob);
    }

    private void administer(String command, String now, String afterwards) {
        lab.login().sh(command.formatted(now));
        lab.afterTest(() -> lab.login().sh(command.formatted(afterwards)));
    }
}
