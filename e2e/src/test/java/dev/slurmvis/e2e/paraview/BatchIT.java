package dev.slurmvis.e2e.paraview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.Phase;
import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Sessions that wait for jobs and for each other, and tasks that are bound to what is near them. */
@LabTest
class BatchIT {
    private static final String SIMULATION =
            "printf '# vtk DataFile Version 2.0\\nx\\nASCII\\nDATASET POLYDATA\\nPOINTS 3 float\\n0 0 0 1 0 0 0 1 0\\nPOLYGONS 1 4\\n3 0 1 2\\n' >result.vtk";

    /** Something cheap that waits as a batch does. */
    private static Session after(Lab lab, String name, String dependencies) {
        return lab.session(
                "alice",
                name,
                "{slurm: {gpusPerNode: 0, memory: 200M, after: [%s]}, display: {backend: EGL, vnc: false}, app: {command: ['true']}}"
                        .formatted(dependencies));
    }

    @Test
    void aBatchDrawsWhatASimulationJobWrote(Lab lab) throws IOException {
        Home home = Home.prepare(lab);
        Host alice = lab.login().as("alice");
        long good = alice.sbatch("--hold --output=/dev/null", SIMULATION);
        long bad = alice.sbatch("--hold --output=/dev/null --array=1-2", "[ $SLURM_ARRAY_TASK_ID = 1 ]");
        String batch =
                "{slurm: {after: [{job: %d}]}, paraview: {batch: {script: ~/render.py}, args: [result.vtk, job.png]}}";
        Session render = lab.session("alice", "after-good", batch.formatted(good));
        Session doomed = lab.session("alice", "after-bad", batch.formatted(bad));
        Session anyway = after(lab, "anyway", "{job: '%d', when: ended}".formatted(bad));
        Session oneTask = after(lab, "one-task", "{job: '%d_1'}".formatted(bad));
        List.of(render, doomed, anyway, oneTask).forEach(session -> session.awaitReason("WaitingForDependency"));

        alice.sh("scontrol release " + good + "," + bad);
        List.of(render, anyway, oneTask).forEach(session -> session.awaitReason("Exited"));
        assertThat(home.colours("job.png")).contains(Home.RED);
        assertThat(doomed.awaitReason("DependencyFailed").phase()).isEqualTo(Phase.Failed);

        // The same again, once only slurmdbd remembers them.
        lab.repairAfterTest(() -> lab.login().sh("sed -i /^MinJobAge/d /etc/slurm/slurm.conf && scontrol reconfigure"));
        lab.login().sh("echo MinJobAge=2 >>/etc/slurm/slurm.conf && scontrol reconfigure");
        lab.eventually(
                "they are forgotten",
                Duration.ofSeconds(100),
                () -> assertThat(alice.run("squeue -h -t all -o %F").stdout().lines())
                        .doesNotContain("" + good, "" + bad));
        Session late = after(lab, "late", "{job: '%d'}, {job: '%d_1'}".formatted(good, bad));
        assertThat(after(lab, "late-bad", "{job: '%d'}".formatted(bad))
                        .awaitReason("DependencyFailed")
                        .message())
                .contains("FAILED");
        assertThat(after(lab, "unknown", "{job: '999999'}")
                        .awaitReason("DependencyFailed")
                        .message())
                .contains("knows no job 999999");
        late.awaitReason("Exited");
    }

    @Test
    void sessionsWaitForEachOtherInAnyOrderButNotInACircle(Lab lab) throws IOException {
        Home home = Home.prepare(lab);
        Session render = lab.example("alice", "paraview-batch.yaml");
        assertThat(render.awaitReason("WaitingForDependency").message()).contains("does not exist yet");

        Session simulate =
                lab.session("alice", "simulate", "{display: {backend: EGL, vnc: false}, app: {command: ['false']}}");
        render.awaitReason("DependencyFailed");
        simulate.edit("run: 2\napp:\n  command: null\n  script: |\n    " + SIMULATION);
        render.await("success", status -> "Exited".equals(status.reason()));
        assertThat(home.colours("result.png")).contains(Home.RED);
        assertThat(render.status().plan().slurm().requeue()).isTrue();

        Session hen = after(lab, "hen", "{session: egg}");
        Session egg = after(lab, "egg", "{session: hen, when: Ended}");
        hen.await("the cycle", status -> "DependencyCycle".equals(status.reason()));
        egg.awaitReason("DependencyCycle");
    }

    @Test
    void tasksOnTwoSocketsGetTheirOwnSocketsGpuAndNic(Lab lab) {
        Session session = lab.example("alice", "per-task.yaml");
        session.awaitReason("Exited");
        List<NodeStatus.Gpu> gpus = session.node().gpus();
        List<String> lines = session.output().lines().toList();

        assertThat(lines).hasSize(5);
        for (int socket = 0; socket < 2; socket++) {
            String[] row = lines.get(1 + socket).split(" +", -1);
            int screen = gpus.stream().map(NodeStatus.Gpu::uuid).toList().indexOf(row[3]);
            assertThat(row)
                    .containsExactly(
                            "" + socket,
                            session.node().name(),
                            "" + socket,
                            gpus.get(screen).uuid(),
                            "mlx5_" + socket);
            assertThat(gpus.get(screen).numaNode()).isEqualTo(socket);
            assertThat(lines)
                    .contains("task %d: %s %s.%d mlx5_%1$d:1 mlx5_%1$d"
                            .formatted(socket, row[3], session.node().display(), screen));
        }
    }
}
