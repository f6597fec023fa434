package dev.slurmvis.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.NodeStatus.Gpu;
import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.viewer.Tunnel;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The lab's own promises. If these broke, the journeys could pass without proving anything. */
@LabTest
class LabIT {
    private final Lab lab;

    LabIT(Lab lab) {
        this.lab = lab;
    }

    @Test
    void slurmConfinesFourJobsToGpusWhoseNumbersAllDiffer() {
        Host bob = lab.login().as("bob");
        lab.afterTest(() -> bob.sh("rm -f gpu-index-*"));
        for (int job = 0; job < 4; job++) {
            bob.sbatch("--nodelist gpu2 --gpus 1 --mem 1G --output /dev/null", """
                    cat /dev/nvidia[0-9] 2>&1 | grep -v 'not permitted' | tr -dc 0-9 >gpu-index-$SLURM_JOB_GPUS
                    exec sleep 600
                    """);
        }
        lab.eventually(
                "all four run",
                () -> assertThat(bob.run("cat gpu-index-*").stdout()).hasSize(4));

        List<Gpu> byNvml = lab.gpus("gpu2").all();
        List<Gpu> byPci = new ArrayList<>(byNvml);
        byPci.sort(Comparator.comparing(Gpu::pciBusId));
        IntStream.range(0, 4).forEach(index -> {
            int bySlurm = Integer.parseInt(bob.sh("cat gpu-index-" + index));
            assertThat(List.of(
                            index,
                            bySlurm,
                            byNvml.get(index).minor(),
                            byPci.get(index).minor()))
                    .containsExactlyInAnyOrder(0, 1, 2, 3);
        });
    }

    @Test
    void theRuntimeClassInjectsOnlyWhatIsNamed() {
        String uuid = lab.gpus("gpu1").withMinor(3).uuid();

        assertThat(nvidiaFilesOfAPod("one-gpu", uuid))
                .containsExactly("/dev/nvidia3", "/dev/nvidiactl", "/usr/lib/libnvidia-ml.so.1");
        assertThat(nvidiaFilesOfAPod("no-gpu", "void")).isEmpty();
    }

    @Test
    void aUserTunnelsThroughTheLoginHost() throws Exception {
        int slurmd = 6818;
        try (Tunnel tunnel = Tunnel.open("ssh -N -L 1:gpu1:" + slurmd + " bob@login");
                var socket = new Socket(
                        tunnel.address().getAddress(), tunnel.address().getPort())) {
            lab.eventually(
                    "the node sees it",
                    () -> assertThat(lab.host("gpu1")
                                    .sh("ss --tcp --no-header state established dst login sport = " + slurmd))
                            .isNotEmpty());
        }
    }

    private List<String> nvidiaFilesOfAPod(String name, String visibleDevices) {
        lab.apply("""
                apiVersion: v1
                kind: Pod
                metadata: {name: %s}
                spec:
                  nodeName: gpu1
                  runtimeClassName: nvidia
                  restartPolicy: Never
                  containers:
                    - name: list
                      image: %s
                      command: [find, /dev, /usr/lib, -maxdepth, "1", -name, "*nvidia*"]
                      env: [{name: NVIDIA_VISIBLE_DEVICES, value: %s}]
                """.formatted(name, Lab.APP_IMAGE, visibleDevices)).output();
        lab.kubectl("wait", "pod/" + name, "--for=jsonpath={.status.phase}=Succeeded", "--timeout=60s")
                .output();
        return lab.kubectl("logs", name).output().lines().sorted().toList();
    }
}
