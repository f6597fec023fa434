package dev.slurmvis.e2e.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmvis.api.Names;
import dev.slurmvis.api.Phase;
import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Inside;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.e2e.viewer.Pictures;
import dev.slurmvis.e2e.viewer.Tunnel;
import dev.slurmvis.rfb.Keys;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The desktop, as a person at a viewer uses it. */
@LabTest
class DesktopIT {
    /** Opens a terminal from the panel, and waits until its shell answers. */
    private static RfbClient terminal(Lab lab, Session session) throws IOException {
        RfbClient viewer = session.awaitReady().vnc();
        lab.eventually(
                "a shell waits",
                () -> assertThat(session.host()
                                .run("pgrep -u alice -f '^/bin/bash -l$'")
                                .succeeded())
                        .isTrue());
        lab.eventually(
                "its window shows", () -> assertThat(besideThePointer(viewer)).isEqualTo(0x14181f));
        viewer.click(viewer.width() / 2, viewer.height() / 2);
        return viewer;
    }

    private static int besideThePointer(RfbClient viewer) throws IOException {
        return viewer.capture().pixel(viewer.width() / 2 + 40, viewer.height() / 2 + 40) & 0xffffff;
    }

    @Test
    void aFirstFrameShowsWhatWasDrawnWhileNobodyWatched(Lab lab) throws IOException {
        Inside shell = Inside.of(lab.session("alice", "unwatched", Inside.IN_IMAGE));

        shell.sh(
                "xterm -bg '#123456' -geometry 80x24 >/dev/null 2>&1 & timeout 20 xdotool search --sync --onlyvisible --class xterm; sleep 1");

        assertThat(besideThePointer(shell.session().vnc())).isEqualTo(0x123456);
    }

    private static void awaitFile(Lab lab, String name, String content) {
        lab.eventually(
                name + " is written",
                () -> assertThat(lab.login()
                                .run("cat /home/alice/" + name)
                                .stdout()
                                .strip())
                        .isEqualTo(content));
        lab.login().sh("rm /home/alice/" + name);
    }

    @Test
    void theTerminalIsALoginShellInTheJobAndTakesAnyKeyboard(Lab lab) throws IOException {
        Session session = lab.session("alice", "terminal", "display: {resolution: 1280x800}");
        RfbClient viewer = terminal(lab, session);

        viewer.type(
                "echo $(hostname) $SLURM_JOB_ID $(type -t module sbatch) $(shopt login_shell) $(stty size) >shell.txt\n");
        awaitFile(
                lab,
                "shell.txt",
                session.node().host() + " " + session.jobId() + " function file login_shell on 30 100");
        String letters = "äöüß éèàç ñ € {@} абвгдежзийклмнопрстуфхцчшщъыьэюя";
        viewer.type("echo '" + letters);
        viewer.key(Keys.SHIFT, true);
        viewer.type("ÖЖ");
        viewer.key(Keys.SHIFT, false);
        viewer.type("' >keys.txt\n");
        awaitFile(lab, "keys.txt", letters + "ÖЖ");

        viewer.sendClipboard("echo pasted >paste.txt");
        lab.eventually("the paste arrives", () -> {
            viewer.key(Keys.CONTROL, true);
            viewer.key(Keys.SHIFT, true);
            viewer.key('V');
            viewer.key(Keys.SHIFT, false);
            viewer.key(Keys.CONTROL, false);
            viewer.capture();
            viewer.type(";\n");
            assertThat(lab.login().run("cat /home/alice/paste.txt").stdout()).startsWith("pasted");
        });
        lab.login().sh("rm /home/alice/paste.txt");

        viewer.type(
                "clear; yes copied | head -n 60 | xargs printf '%.0s%0100d\\n' 2>/dev/null; glxgears & echo done >copy.txt\n");
        awaitFile(lab, "copy.txt", "done");
        lab.eventually(
                "the gears show",
                () -> assertThat(Pictures.showsGears(viewer.capture())).isTrue());
        Pictures.save(viewer.capture(), Path.of("e2e/target/desktop.png"));
        var address = session.tunnel().address();
        try (Socket silent = new Socket(address.getAddress(), address.getPort());
                RfbClient watcher =
                        RfbClient.connect(address, session.secret(Names.VIEW_PASSWORD), Duration.ofSeconds(3))) {
            assertThat(silent.getInputStream().readNBytes(4)).asString(UTF_8).isEqualTo("RFB ");
            watcher.capture(0, 0, 1, 1);
            viewer.click(300, 400);
            viewer.click(300, 400);
            assertThat(viewer.receiveClipboard()).isEqualTo("0".repeat(100));
            assertThatThrownBy(watcher::receiveClipboard).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void viewersShareTheDesktopAndASilentOneBlocksNobody(Lab lab) throws IOException {
        Session session = lab.session("alice", "shared", "display: {resolution: 1280x800}");
        RfbClient owner = terminal(lab, session);
        Tunnel tunnel = session.tunnel();

        try (Socket silent = new Socket(
                        tunnel.address().getAddress(), tunnel.address().getPort());
                RfbClient watcher = tunnel.vnc(session.secret(Names.VIEW_PASSWORD))) {
            silent.setSoTimeout(5000);
            assertThat(new String(silent.getInputStream().readNBytes(4), UTF_8)).isEqualTo("RFB ");
            watcher.type("echo watcher >>typed.txt\n");
            watcher.capture();
            owner.type("echo owner >>typed.txt; glxgears\n");
            lab.eventually(
                    "the watcher sees it",
                    () -> assertThat(Pictures.showsGears(watcher.capture())).isTrue());
            awaitFile(lab, "typed.txt", "owner");
        }
        assertThat(session.host().sh("ss -Hlntup | grep -E 'x11vnc|Xorg' | awk '{ print $5 }'"))
                .isEqualTo("0.0.0.0:" + session.node().vncPort());
    }

    @Test
    void aDesktopWorksOnANodeWhoseSharedMemoryOthersHaveUsedUp(Lab lab) throws IOException {
        Host node = lab.host("gpu2");
        lab.afterTest(node::removeUnusedSharedMemory);
        node.as("bob").sh("perl -e '1 while defined shmget(0, 1, 0600)'");

        Session session = lab.session("alice", "crowded", "{slurm: {nodeList: gpu2}, app: {command: [glxgears]}}")
                .awaitReady();

        RfbClient viewer = session.vnc();
        lab.eventually(
                "the gears show",
                () -> assertThat(Pictures.showsGears(viewer.capture())).isTrue());
        assertThat(session.output()).contains("shmget");
    }

    @Test
    void x11vncAndTheWindowManagerComeBackAndTheMenuEndsTheSession(Lab lab) throws IOException {
        Session session = lab.example("alice", "glxgears.yaml").awaitReady();
        Host node = session.host();
        lab.eventually(
                "the app runs", () -> assertThat(session.pidsOf("glxgears")).isNotEmpty());
        List<String> app = session.pidsOf("glxgears");

        for (String program : List.of("x11vnc", "jwm")) {
            List<String> before = session.pidsOf(program);
            node.sh("kill -KILL " + before.get(0));
            lab.eventually(
                    program + " is back",
                    () -> assertThat(session.pidsOf(program)).isNotEmpty().isNotEqualTo(before));
        }
        lab.eventually(
                "it listens",
                () -> assertThat(node.sh("ss -Hltn sport = " + session.node().vncPort()))
                        .isNotEmpty());
        RfbClient viewer = session.vnc();
        lab.eventually(
                "the gears show",
                () -> assertThat(Pictures.showsGears(viewer.capture())).isTrue());
        assertThat(session.pidsOf("glxgears")).isEqualTo(app);

        int bottom = viewer.height() - 1;
        lab.eventually(
                "the panel shows",
                () -> assertThat(viewer.capture().pixel(viewer.width() / 2, bottom - 10) & 0xffffff)
                        .isEqualTo(0x14181f));
        viewer.click(30, bottom - 15);
        viewer.pointer(40, bottom - 45, 0);
        lab.eventually(
                "the menu shows",
                () -> assertThat(viewer.capture().pixel(14, bottom - 45) & 0xffffff)
                        .isEqualTo(0x2f6fbd));
        viewer.pointer(200, bottom - 45, 0);
        lab.eventually("its submenu shows", () -> {
            // The menu takes a move for a choice only once the submenu is there.
            viewer.pointer(201, bottom - 45, 0);
            viewer.pointer(200, bottom - 45, 0);
            assertThat(viewer.capture().pixel(200, bottom - 57) & 0xffffff).isEqualTo(0x2f6fbd);
        });
        viewer.click(200, bottom - 45);
        session.awaitPhase(Phase.Completed);
    }
}
