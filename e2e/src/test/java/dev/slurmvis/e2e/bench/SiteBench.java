package dev.slurmvis.e2e.bench;

import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What the settings that the manual recommends are worth. */
@LabTest
class SiteBench {
    private static final String CONF = "/etc/slurm/slurm.conf";

    @Test
    void noDelayForBatchJobs(Lab lab) throws Exception {
        Host login = lab.login();
        lab.afterTest(() -> login.sh("scancel --user=bob"));
        // Slurm delays a job only if it has scheduled others of late, as on any cluster that is in use.
        login.as("bob").spawn("sh -c 'while sbatch --begin=now+1day --output=/dev/null --wrap=true; do sleep 1; done'");
        Figures.row("Submit to first frame, while others submit a job a second, s", starts(lab));

        lab.repairAfterTest(() -> login.sh("sed -i /^SchedulerParameters/d " + CONF + " && scontrol reconfigure"));
        login.sh("echo SchedulerParameters=batch_sched_delay=0 >>" + CONF + " && scontrol reconfigure");
        Figures.row("The same with `batch_sched_delay=0`, s", starts(lab));
    }

    private static Figures starts(Lab lab) throws Exception {
        Figures seconds = new Figures();
        Random random = new Random(1);
        for (int i = 0; i < StartBench.STARTS; i++) {
            Desktop.timeOne(
                    lab,
                    Desktop.Kind.SLURMVIS,
                    random,
                    desktop -> seconds.addSeconds(desktop.submitted(), desktop.firstFrame()));
        }
        return seconds;
    }

    @Test
    void prePulledImages(Lab lab) throws IOException {
        String image = Registry.ADDRESS + "/blender:bench";
        Registry.start(lab);
        lab.loadImage("login", image, Files.readString(Path.of("images/blender/Dockerfile")));
        lab.login().sh("ctr -n k8s.io images push --plain-http " + image);
        Figures.row("Blender, apply to Ready, on a node that lacks its image, s", secondsToReady(lab, "gpu1", image));

        lab.reconfigure("sessions: {prePull: [desktop, '" + image + "']}");
        lab.kubectl("rollout", "status", "daemonset/slurmvis-pre-pull", "-n", Lab.SESSIONS_NAMESPACE, "--timeout=4m")
                .output();
        Figures.row("The same on another, with `sessions.prePull`, s", secondsToReady(lab, "gpu2", image));
    }

    private static double secondsToReady(Lab lab, String node, String image) {
        Instant applied = Instant.now();
        var session = lab.session(
                        "alice",
                        node,
                        "{profile: blender, slurm: {nodeList: %s}, app: {image: '%s'}}".formatted(node, image))
                .within(Duration.ofMinutes(5))
                .awaitReady();
        double seconds = Figures.secondsSince(applied);
        session.delete();
        return seconds;
    }
}
