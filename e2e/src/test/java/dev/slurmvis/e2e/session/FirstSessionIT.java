package dev.slurmvis.e2e.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.Phase;
import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Inside;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.e2e.viewer.Pictures;
import dev.slurmvis.e2e.viewer.Tunnel;
import dev.slurmvis.rfb.Keys;
import dev.slurmvis.rfb.PasswordRefusedException;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The main job: a desktop on the GPU that Slurm allocated, inside the job. */
@LabTest
class FirstSessionIT {
    private static final String ON_GPU1 = "slurm: {nodeList: gpu1}\n";

    @Test
    void aViewerSeesTheProgramAndControlsIt(Lab lab) throws IOException {
        Session session = lab.example("alice", "glxgears.yaml");
        lab.kubectl("wait", "-n", "alice", "vis/" + session.name(), "--for=condition=Ready", "--timeout=60s")
                .output();
        Tunnel tunnel = session.tunnel();

        assertThatThrownBy(() -> tunnel.vnc("wrong")).isInstanceOf(PasswordRefusedException.class);
        try (RfbClient viewer = tunnel.vnc(session.password())) {
            lab.eventually(
                    "the gears show",
                    () -> assertThat(Pictures.showsGears(viewer.capture())).isTrue());
            // Escape ends glxgears, and with it the session.
            viewer.click(viewer.width() / 2, viewer.height() / 2);
            viewer.key(Keys.ESCAPE, true);
        }
        assertThat(session.awaitPhase(Phase.Completed).job().exitCode()).isZero();
    }

    @Test
    void twoUsersOnOneNodeHaveTheirOwnGpusAndNothingOfEachOther(Lab lab) {
        Session alices = lab.session("alice", "neighbour", ON_GPU1 + Inside.IN_IMAGE);
        Session bobs = lab.session("bob", "neighbour", ON_GPU1 + Inside.IN_IMAGE);
        Inside alice = Inside.of(alices);
        Inside bob = Inside.of(bobs);

        assertThat(alices.node().gpus()).doesNotContainAnyElementsOf(bobs.node().gpus());
        for (List<Inside> pair : List.of(List.of(alice, bob), List.of(bob, alice))) {
            Session mine = pair.get(0).session();
            Session other = pair.get(1).session();
            NodeStatus.Gpu gpu = lab.gpus("gpu1").withMinor(minorThatSlurmGave(lab, mine));
            assertThat(mine.node().gpus()).containsExactly(gpu);
            assertThat(pair.get(0).openMinors()).containsExactly(gpu.minor());
            assertThat(pair.get(0).sh("echo $NVIDIA_VISIBLE_DEVICES")).isEqualTo(gpu.uuid());
            assertThat(mine.host().sh("grep BusID " + mine.folder() + "/xorg.conf"))
                    .isEqualTo("BusID \"" + BUS_IDS.get(gpu.minor()) + "\"");

            assertThat(pair.get(0).sh("xdpyinfo")).contains("number of screens");
            assertThat(pair.get(0).sh("xdpyinfo -display " + other.node().display()))
                    .contains("unable to open display");
            Host shell = mine.host().as(mine.namespace());
            assertThat(shell.run("xdpyinfo -display " + other.node().display()).error())
                    .contains("unable to open display");
            assertThat(shell.run("cat " + other.folder() + "/Xauthority").error())
                    .contains("Permission denied");
            assertThat(lab.kubectl(
                                    "--as",
                                    mine.namespace(),
                                    "get",
                                    "secret",
                                    "-n",
                                    other.namespace(),
                                    other.status().secretName())
                            .error())
                    .contains("Forbidden");
        }
    }

    private static final Map<Integer, String> BUS_IDS =
            Map.of(0, "PCI:26@1:0:0", 1, "PCI:175@0:0:0", 2, "PCI:94@0:0:0", 3, "PCI:59@0:0:0");

    /** By Slurm's own records: its index is a position in gres.conf. */
    private static int minorThatSlurmGave(Lab lab, Session session) {
        int index = Integer.parseInt(
                lab.login().sh("scontrol -d show job " + session.jobId() + " | grep -oP 'IDX:\\K\\d+'"));
        return Integer.parseInt(session.host()
                .sh("grep -oP '/dev/nvidia\\K\\d+' /etc/slurm/gres.conf")
                .lines()
                .toList()
                .get(index));
    }

    @Test
    void theAppRunsAsTheUserInsideTheJob(Lab lab) {
        Inside bob = Inside.of(lab.session("bob", "confined", Inside.IN_IMAGE));
        long job = bob.session().jobId();

        assertThat(bob.sh("id; pwd; touch made-here"))
                .isEqualTo("uid=20199891(bob) gid=20199891(bob) groups=20199891(bob),3002(lab-b)\n/home/bob");
        assertThat(lab.login().as("bob").sh("stat -c %U made-here && rm made-here"))
                .isEqualTo("bob");
        assertThat(bob.sh("grep -E '^(CapEff|CapBnd|NoNewPrivs|Seccomp):' /proc/self/status | cut -f2 | xargs"))
                .isEqualTo("0000000000000000 0000000000000000 1 2");
        assertThat(bob.sh("ls /sys/fs/cgroup /var/run/secrets"))
                .contains("No such file")
                .doesNotContain("memory");
        assertThat(Long.parseLong(bob.sh("ulimit -Sn"))).isLessThanOrEqualTo(65536);

        // Far more than the gate's own limit.
        bob.sh("perl -e '$held = \"x\" x 300e6; sleep 600' >/dev/null 2>&1 &");
        lab.eventually(
                "sstat counts it",
                () -> assertThat(Long.parseLong(
                                lab.login().sh("sstat -nP --noconvert -o MaxRSS -j " + job + ".batch | tr -dc 0-9")))
                        .isGreaterThan(300_000_000));
        assertThat(List.of("perl", "Xorg", "x11vnc", "jwm"))
                .allSatisfy(program ->
                        assertThat(bob.session().pidsOf(program)).as(program).hasSize(1));

        String cpus = "grep Cpus_allowed_list /proc/%s/status | cut -f2";
        assertThat(bob.sh(cpus.formatted("self")))
                .matches("\\d")
                .isEqualTo(bob.node().sh(cpus.formatted(bob.session().folder().replaceFirst(".*-", ""))));
        assertThat(bob.sh("cat /proc/self/oom_score_adj"))
                .isEqualTo(bob.node()
                        .sh("cat /proc/" + bob.session().folder().replaceFirst(".*-", "") + "/oom_score_adj"));
    }
}
