package dev.slurmvis.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.e2e.bench.Desktop.Kind;
import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.viewer.Pictures;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a running desktop answers, and what it costs while nobody uses it. Pixels travel in raw encoding. */
@LabTest
class ScreenBench {
    private static final int CLICKS = 100;
    private static final int SECONDS = 5;
    private static final int IDLE_SECONDS = 30;

    @Test
    void clickToPixel(Lab lab) throws Exception {
        Map<Kind, Figures> millis = new EnumMap<>(Kind.class);
        Random random = new Random(1);
        for (Kind kind : Kind.values()) {
            Desktop desktop = Desktop.start(lab, kind, 0, 1920, 1080, "flip");
            RfbClient viewer = desktop.viewer();
            lab.eventually("the square answers", () -> {
                viewer.click(50, 50);
                Thread.sleep(500);
                assertThat(viewer.capture(10, 10, 1, 1).pixel(0, 0)).isEqualTo(0xffffff);
            });
            millis.put(kind, new Figures());
            for (int click = 0; click < CLICKS; click++) {
                Thread.sleep(40 + random.nextInt(40));
                long before = System.nanoTime();
                viewer.click(50, 50);
                int colour = click % 2 == 0 ? 0 : 0xffffff;
                while (viewer.awaitChange(10, 10) != colour) {
                    Thread.onSpinWait();
                }
                millis.get(kind).add((System.nanoTime() - before) / 1e6);
            }
            if (kind == Kind.SLURMVIS) {
                idleCost(desktop);
            }
            desktop.end();
        }
        Figures ours = millis.get(Kind.SLURMVIS);
        Figures bare = millis.get(Kind.BARE);
        Figures.row(
                "Click to pixel at 1080p, ms",
                ours,
                millis.get(Kind.SCRIPT),
                bare,
                "%.2f (%.2f) of Bare"
                        .formatted(ours.median() / bare.median(), ours.percentile(95) / bare.percentile(95)));
    }

    private static void idleCost(Desktop desktop) throws IOException {
        Host node = desktop.session().host();
        List<String> pids = desktop.session().pids(node.name());
        Figures.row("A desktop with a still viewer, % of a core", cpu(node, pids));
        desktop.viewer().close();
        Figures.row("A desktop with no viewer, % of a core", cpu(node, pids));
        String agent = node.sh("pgrep -of '^java .*agent.Main'");
        Figures.row("An idle agent, % of a core", cpu(node, List.of(agent)));
        Figures.row("An idle agent, resident MiB", Long.parseLong(node.sh("ps -o rss= -p " + agent)) / 1024);
    }

    /** The kernel counts in hundredths of a second, so it takes a while to tell a tenth of a percent. */
    private static double cpu(Host node, List<String> pids) {
        String ticks =
                "for pid in %s; do cut -d')' -f2 /proc/$pid/stat; done | awk '{ sum += $12 + $13 } END { print sum }'"
                        .formatted(String.join(" ", pids));
        String script = "sleep 2; before=$(%s); sleep %d; echo $(($(%1$s) - before))".formatted(ticks, IDLE_SECONDS);
        return Double.parseDouble(node.sh(script)) / IDLE_SECONDS;
    }

    @ParameterizedTest
    @CsvSource({"1920,1080", "3840,2160"})
    void updatesOfAMovingScene(int width, int height, Lab lab) throws Exception {
        Map<Kind, Integer> rate = new EnumMap<>(Kind.class);
        for (Kind kind : Kind.values()) {
            Desktop desktop = Desktop.start(lab, kind, 0, width, height, "glxgears", "-geometry", "1280x720+0+0");
            lab.eventually(
                    "the gears show",
                    () -> assertThat(Pictures.showsGears(desktop.viewer().capture()))
                            .isTrue());
            int updates = 0;
            for (Instant end = Instant.now().plusSeconds(SECONDS); Instant.now().isBefore(end); updates++) {
                desktop.viewer().awaitChange(0, 0);
            }
            rate.put(kind, updates / SECONDS);
            desktop.end();
        }
        double ours = rate.get(Kind.SLURMVIS);
        Figures.row(
                "Updates a second, %dx%d".formatted(width, height),
                rate.get(Kind.SLURMVIS),
                rate.get(Kind.SCRIPT),
                rate.get(Kind.BARE),
                "%.1f times Script; %.1f times Bare"
                        .formatted(ours / rate.get(Kind.SCRIPT), ours / rate.get(Kind.BARE)));
    }
}
