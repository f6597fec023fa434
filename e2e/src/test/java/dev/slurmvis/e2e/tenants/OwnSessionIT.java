package dev.slurmvis.e2e.tenants;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Phase;
import dev.slurmvis.e2e.support.Command;
import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Inside;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import org.junit.jupiter.api.Test;

/** Nothing in a manifest or an image gets a session more than its job has. */
@LabTest
class OwnSessionIT {
    private static final String HEADLESS = "display: {backend: EGL, vnc: false}\n";

    @Test
    void theEnvironmentGainsNothingAndEveryFieldIsText(Lab lab) {
        String odd = "a'b\"c $(id) `id` %j %u $(HOME)";
        lab.login().as("bob").sh("mkdir -p \"$(base64 -d <<<%s)\"".formatted(base64("odd/" + odd)));
        lab.afterTest(() -> lab.login().as("bob").sh("rm -r odd"));
        Session session = lab.session("bob", "greedy", HEADLESS + Inside.IN_IMAGE + """
                  workingDir: |-
                    odd/%1$s
                  env:
                    ODD: |-
                      %1$s
                      second line
                    CUDA_VISIBLE_DEVICES: 0,1,2,3
                    LD_PRELOAD: ""
                """.formatted(odd));
        Inside inside = Inside.of(session);

        assertThat(inside.sh("pwd; printenv ODD")).isEqualTo("/home/bob/odd/" + odd + "\n" + odd + "\nsecond line");
        assertThat(inside.openMinors())
                .containsExactly(session.node().gpus().get(0).minor());
        assertThat(inside.sh(
                                "id -u; id -G; grep -E '^(Cap(Prm|Eff|Bnd)|NoNewPrivs|Seccomp):' /proc/self/status | cut -f2")
                        .lines())
                .containsExactly("20199891", "20199891 3002", "0".repeat(16), "0".repeat(16), "0".repeat(16), "1", "2");
        assertThat(inside.sh("ls /home/alice /etc/slurm /run/containerd /var/run/secrets /proc/1/root/")
                        .lines())
                .hasSize(5)
                .allMatch(line -> line.startsWith("ls: cannot"));
    }

    @Test
    void whatDoesNotFitTheSchemaIsRefused() {
        for (String spec : new String[] {
            "{app: {command: [x], volumes: [{hostPath: /}]}}",
            "{slurm: {user: alice}}",
            "{slurm: {partition: \"vis\\n#SBATCH --uid=0\"}}",
            "{app: {script: " + "x".repeat(1 << 20) + "}}",
            "{app: {command: [x], args: [" + "x,".repeat(50_000) + "]}}"
        }) {
            assertThat(Command.of("e2e/lab", "kubectl", "--as=bob", "--namespace=bob")
                            .reading(
                                    "apiVersion: slurmvis.dev/v1alpha1\nkind: VisSession\nmetadata: {name: odd}\nspec: "
                                            + spec)
                            .run("create", "--dry-run=server", "--filename=-")
                            .error())
                    .containsPattern("is invalid|unknown field");
        }
    }

    /** The session's /tmp is mounted where the image's link points, which is on the way to the gate. */
    @Test
    void anImageCannotPutTheUsersFolderInTheGatesWay(Lab lab) {
        String image = "slurmvis-lab/diverting:lab";
        lab.loadImage(
                "gpu1", image, "FROM " + Lab.APP_IMAGE + "\nUSER 0\nRUN rm -r /tmp && ln -s /dev/slurmvis /tmp\n");
        assertRefused(lab, image);
    }

    /** A volume with a longer path is mounted later, so this one covers the gate with a program of the image's. */
    @Test
    void aFalseGateThatNeverCallsIsKilled(Lab lab) {
        String image = "slurmvis-lab/false-gate:lab";
        lab.loadImage("gpu1", image, """
                FROM %1$s
                USER 0
                RUN printf '#!/bin/sh\\nexec sleep 86399' >/false && chmod +x /false
                FROM %1$s
                USER 0
                RUN mkdir -p /a/b && ln -s /dev/slurmvis /a/b/c
                COPY --from=0 /false /dev/slurmvis/slurmvis-gate
                VOLUME /a/b/c
                """.formatted(Lab.APP_IMAGE));
        assertRefused(lab, image);
    }

    private static void assertRefused(Lab lab, String image) {
        Host node = lab.host("gpu1");
        Session session = lab.session("bob", "diverted", HEADLESS + """
                slurm: {nodeList: gpu1}
                app: {image: "%s", command: [sleep, "86399"]}""".formatted(image));

        assertThat(session.within(Duration.ofSeconds(30))
                        .awaitPhase(Phase.Failed)
                        .reason())
                .isEqualTo("ImageDivertsMounts");
        lab.eventually(
                "nothing of Bob's runs",
                () -> assertThat(node.run("pgrep -a -u bob").stdout()).isEmpty());
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }
}
