package dev.slurmvis.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.e2e.support.Command;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Registry;
import dev.slurmvis.e2e.support.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** For {@code e2e/lab release}: what is committed is released, and installed as docs/installation.md says. */
@LabTest
@Timeout(3600)
class FromArtefacts {
    @Test
    void aFreshCloneGivesAChartAndAManifestThatEachRunASession(Lab lab, @TempDir Path site) throws IOException {
        Registry.start(lab);
        Process tunnel = new ProcessBuilder(
                        "ssh", "-F", System.getenv("ACCESS") + "/ssh_config", "-NL15000:localhost:15000", "alice@login")
                .start();
        lab.afterTest(tunnel::destroy);
        Files.copy(Path.of("e2e/cluster/values.yaml"), site.resolve("site.yaml"));
        in(site, """
                git clone --quiet '%s' clone
                BASE=slurmvis-lab/base DOCKER_BUILDKIT=0 clone/release build --values site.yaml
                clone/release push %s/slurmvis
                mv clone/target/release/* . && rm -rf clone
                mkdir plugin && cd plugin && jar --extract --file ../kubectl-vis-*.zip && chmod +x kubectl-vis
                """.formatted(Path.of("").toAbsolutePath().toUri(), Registry.ADDRESS));

        lab.afterTest(() -> Command.of("e2e/lab", "up").run().output());
        uninstall(lab, site);
        in(site, """
                helm install slurmvis slurmvis-*.tgz -n slurmvis -f images.yaml -f site.yaml --wait --timeout 5m
                helm test slurmvis -n slurmvis --logs
                """);
        runASession(lab, site);

        uninstall(lab, site);
        // Helm takes over nothing that it did not make.
        lab.afterTest(() -> in(site, "kubectl delete -f install.yaml --ignore-not-found"));
        in(site, """
                kubectl apply --server-side -f install.yaml
                kubectl wait --for=condition=Established crd/visprofiles.slurmvis.dev
                kubectl apply -f profiles.yaml
                kubectl -n slurmvis rollout status deployment,daemonset --timeout 5m
                """);
        runASession(lab, site);
    }

    /** All of it, so that each way of installing begins with a cluster that has never had slurmvis. */
    private static void uninstall(Lab lab, Path site) {
        in(site, """
                helm uninstall slurmvis -n slurmvis
                kubectl delete crd vissessions.slurmvis.dev visprofiles.slurmvis.dev vistenants.slurmvis.dev
                kubectl delete namespace slurmvis-sessions
                """);
        lab.eventually(
                "the agents have gone", () -> assertThat(lab.agents().pods()).isEmpty());
    }

    private static void runASession(Lab lab, Path site) throws IOException {
        lab.kubectl("apply", "--filename=e2e/cluster/tenants.yaml").output();
        lab.kubectl("wait", "--for=condition=Ready", "vistenant/alice", "--timeout=2m")
                .output();
        Session session = lab.existingSession("alice", "released");
        lab.afterTest(() -> lab.kubectl("delete", "vis", "released", "-n", "alice"));
        in(site, """
                kubectl vis start desktop --name released --resolution 800x600 --no-open --timeout 5m --as alice -n alice
                kubectl vis screenshot --as alice -n alice
                """);

        assertThat(ImageIO.read(site.resolve("released.png").toFile()).getWidth())
                .isEqualTo(800);
        assertThat(lab.kubectl("get", "pods", "--all-namespaces", "--output=jsonpath={..spec.containers[*].image}")
                        .output()
                        .split(" ", -1))
                .allMatch(image -> image.startsWith(Registry.ADDRESS + "/slurmvis/"));
        assertThat(lab.kubectl("get", "visprofile", "blender", "--output=jsonpath={.spec.app.image}")
                        .output())
                .startsWith(Registry.ADDRESS + "/slurmvis/blender:");
        session.delete();
    }

    private static void in(Path folder, String script) {
        Command.of("bash", "-euc", """
                        cd "$0"
                        export PATH=$0/plugin:$TOOLS/bin:$PATH KUBECONFIG=$ACCESS/kubeconfig KUBECACHEDIR=$0/cache
                        """ + script, folder.toString())
                .within(Duration.ofMinutes(30))
                .run()
                .output();
    }
}
