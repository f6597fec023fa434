package dev.slurmvis.e2e.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmvis.api.Links;
import dev.slurmvis.api.Names;
import dev.slurmvis.api.Phase;
import dev.slurmvis.e2e.paraview.Home;
import dev.slurmvis.e2e.support.Command;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.rfb.PasswordRefusedException;
import dev.slurmvis.rfb.RfbClient;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code kubectl vis}, with no more than a tenant's role. */
@LabTest
class PluginIT {
    private static Session removedAfterwards(Lab lab, String name) {
        Session session = lab.existingSession("alice", name);
        lab.afterTest(session::delete);
        return session;
    }

    @Test
    void aSessionFromStartToStop(Lab lab, @TempDir Path folder) throws Exception {
        Plugin vis = Plugin.of(lab, "alice");
        Session session = removedAfterwards(lab, "cli");
        assertThat(vis.run("profiles").output()).contains("desktop", "blender");

        Command.Result started = vis.run(
                "start",
                "--name=cli",
                "--gpus=a40:1",
                "--resolution=800x600",
                "--",
                "sh",
                "-c",
                "echo \"it's $0\"; sleep 600",
                "@up");
        assertThat(started.output())
                .endsWith(Links.link(session.status().endpoints().web().url(), session.secret(Links.TOKEN)));
        // On an idle cluster the queue can be over before the first look.
        assertThat(started.stderr()).containsPattern("\\[\\d:\\d\\d] (Queued|Starting): ");
        assertThat(vis.run("__complete", "--", "--as", "alice", "-n", "alice", "logs", "cl")
                        .output()
                        .lines())
                .containsExactly("cli", ":4");

        for (String via : new String[] {"gateway", "ssh"}) {
            Path file = folder.resolve(via + ".png");
            vis.run("screenshot", "cli", "--via", via, "-f", file.toString(), Plugin.SSH_CONFIG)
                    .output();
            BufferedImage picture = ImageIO.read(file.toFile());
            assertThat(picture.getWidth()).isEqualTo(800);
            assertThat(picture.getRGB(400, 300) & 0xffffff).isNotZero();
        }

        assertThat(vis.run("logs", "cli", Plugin.SSH_CONFIG).output()).contains("it's @up");
        Process following = vis.start("logs", "cli", "-f", Plugin.SSH_CONFIG);
        assertThat(Plugin.firstLine(following)).isNotEmpty();
        assertThat(vis.run("stop", "cli").output()).endsWith("cli stopped");
        assertThat(session.status().phase()).isEqualTo(Phase.Stopped);
        assertThat(following.waitFor(30, TimeUnit.SECONDS)).isTrue();
        assertThat(following.exitValue()).isZero();
        assertThat(vis.run("open", "cli").error()).contains("cli is Stopped");

        String token = session.secret(Links.TOKEN);
        assertThat(vis.run("restart", "cli", "-o", "yaml").output()).contains("phase: Running");
        long job = session.jobId();
        assertThat(vis.run("restart", "cli").output()).contains("#token=").doesNotContain(token);
        assertThat(session.jobId()).isGreaterThan(job);
    }

    @Test
    void theDoctorReportsToAnAdministratorOnly(Lab lab) {
        assertThat(Plugin.ofAdministrator(lab).run("doctor").output()).contains("gpu1", "gpu2");
        assertThat(Plugin.of(lab, "alice").run("doctor").error()).containsIgnoringCase("forbidden");

        lab.apply(
                        "---\n{apiVersion: slurmvis.dev/v1alpha1, kind: VisTenant, metadata: {name: su}, spec: {slurmUser: slurm}}")
                .output();
        var unfit = Plugin.ofAdministrator(lab).run("doctor");
        assertThat(unfit.error()).endsWith("a check has failed");
        assertThat(unfit.stdout()).containsPattern("ERROR +tenant su");
    }

    @Test
    void aFailureEndsTheCommandWithItsReason(Lab lab) {
        Plugin vis = Plugin.of(lab, "alice");
        removedAfterwards(lab, "refused");
        assertThat(vis.run("start", "--name=refused", "-p", "nowhere").error()).contains("Failed", "nowhere");

        String manifest = vis.run(
                        "start",
                        "--dry-run",
                        "--name=crash",
                        "-t",
                        "0:10:00",
                        "-o",
                        "yaml",
                        "--",
                        "sh",
                        "-c",
                        "echo last words; exit 3")
                .output();
        lab.apply(manifest).output();
        lab.existingSession("alice", "crash").awaitPhase(Phase.Failed);
        Command.Result withoutSsh = vis.run("logs", "crash", "--ssh-config=/no/such/file");
        assertThat(withoutSsh.output()).contains("last words");
        assertThat(withoutSsh.stderr()).contains("cannot be read by ssh");
        assertThat(vis.run("logs", "crash", Plugin.SSH_CONFIG).output()).contains("last words");
    }

    @Test
    void tigerVncShowsTheDesktopAndResizesIt(Lab lab, @TempDir Path folder) throws IOException {
        Session session = lab.example("alice", "glxgears.yaml").awaitReady();
        Process xvfb = new ProcessBuilder(
                        "Xvfb", "-displayfd", "1", "-screen", "0", "1100x700x24", "-fbdir", folder.toString())
                .start();
        lab.afterTest(xvfb::destroy);
        Plugin onScreen = Plugin.ofAdministrator(lab, "DISPLAY=:" + Plugin.firstLine(xvfb));

        // With no window manager to size its window, the viewer is told which size to ask for.
        Path viewer = Files.writeString(
                folder.resolve("viewer"), "#!/bin/sh\nexec xtigervncviewer -DesktopSize 1100x700 \"$@\"\n");
        assertThat(viewer.toFile().setExecutable(true)).isTrue();

        InetSocketAddress port = onScreen.connect("--as=alice", "-n", "alice", "--viewer=" + viewer, session.name());

        session.await(
                "the window's size",
                status -> "1100x700".equals(status.firstNode().orElseThrow().resolution()));
        lab.eventually("the viewer shows the red gear", () -> {
            var screen = ByteBuffer.wrap(Files.readAllBytes(folder.resolve("Xvfb_screen0")))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asIntBuffer();
            assertThat(IntStream.range(0, screen.limit())
                            .filter(i -> (screen.get(i) & 0x80c0c0) == 0x800000)
                            .count())
                    .isGreaterThan(500);
        });
        assertThatThrownBy(() -> RfbClient.connect(port, "neighbor", Duration.ofSeconds(30)))
                .isInstanceOf(PasswordRefusedException.class);
    }

    @Test
    @Tag(Lab.SLOW)
    void aReverseParaViewComesBySsh(Lab lab) throws IOException {
        Home.prepare(lab);
        Session session = lab.session(
                        "alice", "pv-reverse", "paraview: {server: {connection: Reverse, reverse: {host: login}}}")
                .awaitReady();
        InetSocketAddress port = Plugin.of(lab, "alice").connect("pv-reverse", "--port=0", Plugin.SSH_CONFIG);

        // The client listens on the login node, and ssh makes that the port to which the plugin's tunnel leads.
        String output = Command.of("ssh", "-F", System.getenv("ACCESS") + "/ssh_config")
                .reading("""
                        from paraview.simple import *
                        print("ranks", ReverseConnect("21111").GetNumberOfDataPartitions())
                        """)
                .run(
                        "-L",
                        "127.0.0.1:" + port.getPort() + ":127.0.0.1:21111",
                        "alice@login",
                        "cat >cli.py; timeout 60 pvpython --connect-id=%s cli.py"
                                .formatted(session.secret(Names.CONNECT_ID)))
                .output();
        assertThat(output).contains("ranks 1");
    }

    @Test
    void paraViewGoesThroughTheGateway(Lab lab) throws IOException {
        Plugin vis = Plugin.of(lab, "alice");
        Session session = removedAfterwards(lab, "pv-cli");
        vis.run("start", "--name=pv-cli", "--paraview", "--tasks-per-node=2").output();
        InetSocketAddress port = vis.connect("pv-cli", "--port=0");

        // This machine has no ParaView, so the client runs on the login node, and ssh brings it the plugin's port.
        String output = Command.of("ssh", "-F", System.getenv("ACCESS") + "/ssh_config")
                .reading("""
                        from paraview.simple import *
                        print("ranks", Connect("localhost", 21111).GetNumberOfDataPartitions())
                        """)
                .run(
                        "-R",
                        "21111:127.0.0.1:" + port.getPort(),
                        "alice@login",
                        "cat >cli.py; pvpython --connect-id=%s cli.py; rm cli.py"
                                .formatted(session.secret(Names.CONNECT_ID)))
                .output();

        assertThat(output).contains("ranks 2");
    }
}
