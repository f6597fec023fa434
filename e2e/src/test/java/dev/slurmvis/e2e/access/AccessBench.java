package dev.slurmvis.e2e.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.slurmvis.api.Names;
import dev.slurmvis.e2e.bench.Figures;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How long people wait for the page, the plugin and ParaView. */
@LabTest
class AccessBench {
    private static final int TURNS = 5;

    /** Notes the page's age when the desktop's background is first on the screen. */
    private static final String FIRST_FRAME = """
            window.firstFrame = new Promise((resolve) => {
              const look = () => {
                const canvas = document.querySelector('canvas');
                const shown = canvas?.width && document.getElementById('notice').hidden;
                if (shown && canvas.getContext('2d').getImageData(5, 5, 1, 1).data[2] > 0) resolve(performance.now());
                else requestAnimationFrame(look);
              };
              look();
            });""";

    @Test
    void thePage(Lab lab) throws IOException {
        Session session = lab.session("alice", "page", "{}").awaitReady();
        String link = Plugin.of(lab, "alice").run("open", session.name()).output();
        Figures seconds = new Figures();
        try (Chromium chromium = Chromium.start()) {
            for (int turn = 0; turn < 2 * TURNS; turn++) {
                try (Page page = chromium.browser().newPage()) {
                    page.addInitScript(FIRST_FRAME);
                    page.navigate(link);
                    seconds.add(((Number) page.evaluate("window.firstFrame")).doubleValue() / 1e3);
                }
            }
        }
        Figures.row("A link to the first frame, with nothing cached, s", seconds);
    }

    @Test
    void thePlugin(Lab lab, @TempDir Path folder) throws IOException {
        Plugin vis = Plugin.of(lab, "alice");
        Map<String, Figures> seconds = new LinkedHashMap<>();
        for (int turn = 0; turn < TURNS; turn++) {
            for (List<String> words : List.of(
                    List.of("profiles"),
                    List.of("start", "--name=timed"),
                    List.of("open", "timed"),
                    List.of("share", "timed"),
                    List.of("connect", "timed"),
                    List.of("screenshot", "timed", "-f", folder + "/timed.png"),
                    List.of("logs", "timed", Plugin.SSH_CONFIG),
                    List.of("restart", "timed"),
                    List.of("stop", "timed"),
                    List.of("doctor"))) {
                Instant began = Instant.now();
                switch (words.get(0)) {
                    case "connect" -> vis.connect("timed");
                    case "doctor" -> Plugin.ofAdministrator(lab).run("doctor").output();
                    default -> vis.run(words.toArray(String[]::new)).output();
                }
                seconds.computeIfAbsent(words.get(0), first -> new Figures()).addSeconds(began, Instant.now());
            }
            lab.existingSession("alice", "timed").delete();
        }
        for (var command : seconds.entrySet()) {
            Figures.row("`kubectl vis " + command.getKey() + "`, s", command.getValue());
        }
    }

    @Test
    void paraView(Lab lab) throws IOException {
        Figures start = new Figures();
        Figures connect = new Figures();
        Figures reconnect = new Figures();
        for (int turn = 0; turn < TURNS; turn++) {
            Instant applied = Instant.now();
            Session server = lab.example("alice", "paraview-server.yaml").awaitReady();
            start.addSeconds(applied, Instant.now());
            List<String> seconds = lab.login()
                    .as("alice")
                    .sh("""
                            pvpython --connect-id=%s -c '
                            import time
                            from paraview.simple import *
                            for turn in range(2):
                                began = time.time()
                                assert Connect("%s", %d).GetNumberOfDataPartitions() == 4
                                print(time.time() - began)
                                Disconnect()'""".formatted(
                                    server.secret(Names.CONNECT_ID),
                                    server.node().host(),
                                    server.node().paraviewPort()))
                    .lines()
                    .toList();
            assertThat(seconds).hasSize(2);
            connect.add(Double.parseDouble(seconds.get(0)));
            reconnect.add(Double.parseDouble(seconds.get(1)));
            server.delete();
        }
        Figures.row("Four ranks of pvserver on two nodes, apply to Ready, s", start);
        Figures.row("ParaView's connect, s", connect);
        Figures.row("ParaView's reconnect, straight after leaving, s", reconnect);
    }
}
