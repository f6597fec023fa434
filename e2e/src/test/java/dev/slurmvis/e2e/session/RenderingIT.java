package dev.slurmvis.e2e.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Backend;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.Phase;
import dev.slurmvis.e2e.support.Gpus;
import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Inside;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.e2e.viewer.Pictures;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Both backends, and the GPUs and drivers that cannot serve them. */
@LabTest
class RenderingIT {
    private static final String LLVMPIPE = "llvmpipe";

    @Test
    void theSameProgramDrawsFromAnImageAndFromTheHostOnBothBackends(Lab lab) throws IOException {
        List<Session> sessions = new ArrayList<>();
        for (String backend : List.of("Xorg", "egl")) {
            for (String image : List.of("", "image: '" + Lab.APP_IMAGE + "', ")) {
                sessions.add(lab.session(
                        "alice",
                        "gears-" + sessions.size(),
                        "{display: {backend: %s, resolution: 800x600}, app: {%scommand: [glxgears]}}"
                                .formatted(backend, image)));
            }
        }
        for (Session session : sessions) {
            RfbClient viewer = session.awaitReady().vnc();
            lab.eventually(
                    "the gears show",
                    () -> assertThat(Pictures.showsGears(viewer.capture())).isTrue());
            assertThat(session.node().renderer()).startsWith(LLVMPIPE);
            assertThat(session.node().openGlVersion()).startsWith("4.");
            boolean onGpu =
                    session.host().sh("cat " + session.folder() + "/xorg.conf").contains("BusID");
            assertThat(onGpu).isEqualTo(session.status().plan().display().backend() == Backend.Xorg);
            viewer.close();
            session.delete();
        }
    }

    @Test
    void twoGpusAreTwoScreens(Lab lab) {
        Inside inside = Inside.of(lab.session("alice", "two-gpus", "slurm: {gpusPerNode: 2}\n" + Inside.IN_IMAGE));
        List<NodeStatus.Gpu> gpus = inside.session().node().gpus();

        assertThat(gpus).hasSize(2);
        assertThat(inside.openMinors())
                .containsExactlyInAnyOrderElementsOf(
                        gpus.stream().map(NodeStatus.Gpu::minor).toList());
        assertThat(inside.sh("xdpyinfo")).containsPattern("number of screens: +2");
        assertThat(inside.sh("glxinfo -B -display $DISPLAY.1")).contains(LLVMPIPE);
    }

    @Test
    void aHeadlessProgramGetsItsDeviceAndNoPod(Lab lab) {
        Inside inside =
                Inside.of(lab.session("alice", "headless", "display: {backend: EGL, vnc: false}\n" + Inside.IN_JOB));

        assertThat(inside.session().pods()).isEmpty();
        assertThat(inside.session().node().renderer()).startsWith(LLVMPIPE);
        assertThat(inside.sh("echo \"$EGL_DEVICE_ID $VGL_DISPLAY [$DISPLAY]\"")).isEqualTo("0 egl0 []");
        assertThat(inside.sh("eglinfo -B -p surfaceless")).contains(LLVMPIPE);
    }

    @Test
    void anEglDesktopUsesVirtualGlWhereThereIsOne(Lab lab) {
        Host node = lab.host("gpu1");
        lab.afterTest(() -> node.sh("rm /usr/local/bin/vglrun"));
        node.sh(
                "printf '#!/bin/sh\\nWRAPPED=$VGL_DISPLAY exec \"$@\"\\n' >/usr/local/bin/vglrun; chmod 755 /usr/local/bin/vglrun");
        Inside inside = Inside.of(lab.session(
                "alice", "virtualgl", "slurm: {nodeList: gpu1}\ndisplay: {backend: EGL}\n" + Inside.IN_JOB));

        assertThat(inside.sh("echo $WRAPPED $__GLX_VENDOR_LIBRARY_NAME")).isEqualTo("egl0 nvidia");
    }

    @Test
    void noGpuIsAnHonestSoftwareDesktop(Lab lab) {
        Inside inside = Inside.of(lab.session("alice", "software", "slurm: {gpusPerNode: 0}\n" + Inside.IN_IMAGE));

        assertThat(inside.session().node().gpus()).isEmpty();
        assertThat(inside.session().node().renderer()).startsWith(LLVMPIPE);
        assertThat(inside.sh("echo $NVIDIA_VISIBLE_DEVICES; ls /dev | grep nvidia"))
                .isEqualTo("void");
    }

    @Test
    void eachFaultOfAGpuHasItsReason(Lab lab) {
        // Otherwise the faults would stay in the nodes' published fitness for five minutes.
        lab.afterTest(lab.agents()::restart);
        Gpus first = lab.gpus("gpu1");
        first.set(0, "mode", 1);
        first.set(1, "mig", 1);
        first.set(2, "processes", 1);
        first.set(3, "error", 15);
        lab.gpus("gpu2").failInit(18);
        // The agent is stopped so that the four jobs hold all four GPUs at once.
        lab.agents().stop();
        List<Session> sessions = IntStream.range(0, 5)
                .mapToObj(i -> lab.session("alice", "faulty-" + i, "slurm: {nodeList: gpu%d}".formatted(i / 4 + 1)))
                .toList();
        sessions.forEach(session -> session.awaitPhase(Phase.Starting));
        lab.agents().start();

        assertThat(sessions.stream()
                        .map(session -> session.awaitPhase(Phase.Failed).reason()))
                .containsExactlyInAnyOrder(
                        "GpuComputeOnly", "MigWithoutGraphics", "GpuBusy", "GpuLost", "DriverMismatch");
    }

    @Test
    void aRealSitesSettingsRefuseSoftwareAndAMissingDriver(Lab lab) {
        lab.reconfigure("""
                rendering:
                  allowedSoftwareRenderers: []
                  nodes: {gpu2: {xorgDriver: nvidia, xorgOptions: {ConnectedMonitor: DFP}}}
                """);
        Session software = lab.session("alice", "software", "slurm: {nodeList: gpu1}");
        Session egl = lab.session("alice", "no-egl", "{slurm: {nodeList: gpu1}, display: {backend: EGL}}");
        Session xorg = lab.session("alice", "no-module", "slurm: {nodeList: gpu2}");
        Session mesa = lab.session("alice", "mesa", "slurm: {gpusPerNode: 0}\n" + Inside.IN_IMAGE);

        assertThat(software.awaitReason("SoftwareRendering").message()).contains(LLVMPIPE);
        assertThat(egl.awaitReason("EglDriverMissing").message()).contains("libEGL_nvidia");
        assertThat(xorg.awaitReason("XorgDriverMissing").message())
                .contains("nvidia_drv.so", "Failed to load module \"nvidia\"");
        // What keeps a GPU session's app from falling back to Mesa.
        assertThat(Inside.of(mesa).sh("GALLIUM_DRIVER=no-such-driver glxinfo -B || echo refused"))
                .doesNotContain(LLVMPIPE)
                .endsWith("refused");
    }

    @Test
    void theBareMachineCheckTriesBothBackendsOnEachGpu(Lab lab) throws IOException {
        Inside machine = Inside.of(lab.session(
                "alice", "bare", "slurm: {nodeList: gpu1, gpusPerNode: 2}\ndisplay: {vnc: false}\n" + Inside.IN_IMAGE));
        String runtime = machine.runtime();
        machine.node()
                .sh("cp -r /proc/$(pgrep -of '^java .*agent.Main')/root/opt/{java,slurmvis} "
                        + runtime.replace("/run/slurmvis/runs", "/var/lib/slurmvis/scratch")
                                .replace("/runtime", ""));

        String report = machine.sh("""
                cd /tmp; cat >display <<'END'
                %s
                END
                echo '{xorgDriver: dummy, xorgOptions: {}, xorgModulePaths: [], allowedSoftwareRenderers: [llvmpipe], nodes: {}}' >rendering
                java/bin/java -XX:TieredStopAtLevel=1 -cp 'slurmvis/*:slurmvis/lib/*' dev.slurmvis.agent.doctor.GpuCheck display rendering; echo exit $?
                """.formatted(Files.readString(Path.of("images/desktop/bin/slurmvis-display"))));

        assertThat(report).contains("2 GPUs").doesNotContain("FAILED").endsWith("exit 0");
        assertThat(report.lines().filter(line -> line.matches("(Xorg|EGL, headless|EGL, desktop) +ok .*llvmpipe.*")))
                .hasSize(6);
    }
}
