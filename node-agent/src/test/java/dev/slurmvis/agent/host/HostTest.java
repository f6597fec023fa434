package dev.slurmvis.agent.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmvis.agent.checkin.SlurmStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostTest {
    @TempDir
    Path root;

    @TempDir
    Path cgroups;

    @Test
    void aProcessCannotSpeakThroughItsName() throws IOException {
        assertThat(new FakeProc(root).add(30, 20, 2001, "x", "/x"))
                .isEqualTo(new HostProcess(30, 777, 20, new HostProcess.Identity(2001, 7, List.of(7L, 8L, 9L))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"slurmstepd: [4712.batch]", "slurmstepd: [4712.0]", "slurmstepd: [4712.extern stepmgr]"})
    void theJobIsThatOfRootsStepDaemon(String title) throws IOException {
        FakeProc proc = new FakeProc(root);
        proc.add(10, 1, 0, title, "/usr/sbin/slurmstepd-wlm (deleted)");
        proc.add(20, 10, 0, "slurmstepd: [1.batch]", "/usr/bin/sudo");
        proc.add(25, 20, 2001, "slurmstepd: [2.batch]", "/home/alice/slurmstepd");
        assertThat(SlurmStep.jobOf(proc.add(30, 25, 2001, "gate", "/gate"), proc.fs()))
                .contains(4712L);
        assertThat(SlurmStep.jobOf(proc.add(40, 1, 2001, "gate", "/gate"), proc.fs()))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        7:freezer:/slurm/uid_2001/job_4712/step_batch                            | true
        7:freezer:/                                                              | false
        0::/system.slice/slurmstepd.scope/job_4712/step_batch/user/task_0        | true
        0::/system.slice/slurmstepd.scope/sEKNKTV3WPV500/step_batch/user/task_0  | true
        0::/hpc.slice/gpu1_slurmstepd.scope/sEKNKTV3WPV500/step_0/user/task_3    | true
        0::/system.slice/slurmd.service                                          | false
        """)
    void knowsSlurmsCgroupsInEveryRelease(String line, boolean tracked) throws IOException {
        if (line.startsWith("0::")) {
            Files.createFile(cgroups.resolve("cgroup.controllers"));
        }
        new FakeProc(root).write(30, "cgroup", line + "\n");
        assertThat(new Cgroups(new ProcFs(root), cgroups).isTrackedBySlurm(30)).isEqualTo(tracked);
    }

    @Test
    void aMoveThatTheKernelDoesNotConfirmHasFailed() throws IOException {
        FakeProc proc = new FakeProc(root);
        proc.write(30, "cgroup", "4:cpu,cpuacct:/slurm/job_1\n");
        proc.write(40, "cgroup", "4:cpu,cpuacct:/kubepods/x\n");
        Path procs = Files.createFile(
                Files.createDirectories(cgroups.resolve("cpu/slurm/job_1")).resolve("cgroup.procs"));
        assertThatThrownBy(() -> new Cgroups(proc.fs(), cgroups).join(40, 30)).hasMessageContaining("/kubepods/x");
        assertThat(procs).hasContent("40");
    }

    @Test
    void tellsListenersAndClientsApart() throws IOException {
        TcpTable table = new TcpTable(Files.writeString(root.resolve("tcp"), """
              sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode
               0: 00000000:170D 00000000:0000 0A 00000000:00000000 00:00000000 00000000  2001        0 1
               1: 0100007F:A000 0100007F:170D 01 00000000:00000000 00:00000000 00000000  2002        0 2
               2: 0100007F:170E 0100007F:A001 01 00000000:00000000 00:00000000 00000000  2002        0 3
            """));
        assertThat(table.isListening(5901, 2001)).isTrue();
        assertThat(table.isListening(5901, 2002)).isFalse();
        assertThat(table.hasClient(5901)).isFalse();
        assertThat(table.hasClient(5902)).isTrue();
    }

    @Test
    @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
    void removingATreeFollowsNoLink() throws IOException {
        Path kept = Files.createFile(cgroups.resolve("kept"));
        Path tree = Files.createDirectory(root.resolve("tree"));
        Files.createSymbolicLink(tree.resolve("link"), cgroups);
        HostFiles.removeTree(tree);
        assertThat(tree).doesNotExist();
        assertThat(kept).exists();
    }
}
