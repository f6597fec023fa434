package dev.slurmvis.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.function.Executable;

/** The running lab. Whatever a test makes or breaks through it is undone after that test. */
public final class Lab implements AutoCloseable {
    public static final String NAMESPACE = "slurmvis";
    public static final String SESSIONS_NAMESPACE = "slurmvis-sessions";

    /** Has glxgears, glxinfo, xdpyinfo, xev, xeyes, xdotool, xterm and ps. */
    public static final String APP_IMAGE = "slurmvis-lab/glapp:lab";

    /** The tag of tests that {@code e2e/lab test} leaves to {@code e2e/lab verify}: they take minutes, or a large image. */
    public static final String SLOW = "slow";

    /** How long a wait lasts unless it says otherwise. */
    public static final Duration PATIENCE =
            Duration.ofSeconds(Long.parseLong(System.getenv().getOrDefault("LAB_PATIENCE", "60")));

    static final Command SCRIPT = Command.of("e2e/lab");

    private static final Pattern APPLIED_SESSION = Pattern.compile("vissession.slurmvis.dev/(\\S+)");

    private final KubernetesClient kubernetes = new KubernetesClientBuilder()
            .withConfig(Config.fromKubeconfig(kubeconfig().toFile()))
            .build();
    private final Cleanup cleanup = new Cleanup();

    Lab() {}

    /** A path that {@code e2e/lab} passes in the environment. */
    static Path place(String variable) {
        return Path.of(Objects.requireNonNull(System.getenv(variable), "Run the lab tests with: e2e/lab verify"));
    }

    static Path kubeconfig() {
        return place("ACCESS").resolve("kubeconfig");
    }

    /** The administrator's client. */
    public KubernetesClient kubernetes() {
        return kubernetes;
    }

    public Command.Result kubectl(String... args) {
        return SCRIPT.with("kubectl").run(args);
    }

    public Command.Result helm(String... args) {
        return SCRIPT.with("helm").run(args);
    }

    public Host login() {
        return host("login");
    }

    public Host host(String name) {
        return new Host(name, cleanup);
    }

    public Gpus gpus(String node) {
        return new Gpus(host(node), cleanup);
    }

    public Workload operator() {
        return Workload.operator(this);
    }

    public Workload gateway() {
        return Workload.gateway(this);
    }

    public Workload agents() {
        return Workload.agents(this);
    }

    /** Tells Slurm, as soon as it listens. A node may have got there by itself, and Slurm then refuses. */
    public void setNodeState(String node, String state) {
        eventually(
                "Slurm takes " + state + " for " + node,
                () -> assertThat(login().run("scontrol update nodename=" + node + " state=" + state)
                                .stderr())
                        .matches("(?s)|.*Invalid node state.*"));
    }

    /** Upgrades the release with more values, until the end of the test. */
    public void reconfigure(String values) {
        repairAfterTest(() -> {
            helm("rollback", "slurmvis", "--namespace", NAMESPACE, "--force-conflicts")
                    .output();
            awaitRollout();
        });
        SCRIPT.reading(values)
                .run(
                        "helm",
                        "upgrade",
                        "slurmvis",
                        "charts/slurmvis",
                        "--namespace",
                        NAMESPACE,
                        "--reuse-values",
                        "--force-conflicts",
                        "--values=-")
                .output();
        awaitRollout();
    }

    private void awaitRollout() {
        kubectl("rollout", "status", "deployment,daemonset", "--namespace", NAMESPACE, "--timeout=120s")
                .output();
    }

    /** Builds an image that only some tests need, and puts it on one node. */
    public void loadImage(String node, String reference, String dockerfile) {
        SCRIPT.reading(dockerfile).run("load", node, reference).output();
    }

    /** Applies any manifests with kubectl, and deletes their objects after the test. */
    public Command.Result apply(String yaml, String... options) {
        Command kubectl = SCRIPT.with("kubectl").with(options).reading(yaml);
        Command.Result result = kubectl.run("apply", "--filename=-");
        if (result.succeeded()) {
            afterTest(() -> kubectl.run("delete", "--filename=-", "--ignore-not-found", "--timeout=90s")
                    .output());
        }
        return result;
    }

    /** Applies a session with the given YAML as its spec; {@code "{}"} is a desktop. */
    public Session session(String namespace, String name, String spec) {
        return applySession(namespace, """
                apiVersion: slurmvis.dev/v1alpha1
                kind: VisSession
                metadata: {name: %s}
                spec:
                %s""".formatted(name, spec.indent(2)));
    }

    /** Applies the one session in a file of {@code examples/}. */
    public Session example(String namespace, String file) {
        try {
            return applySession(namespace, Files.readString(Path.of("examples", file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A session that was applied in some other way. */
    public Session existingSession(String namespace, String name) {
        return new Session(this, namespace, name);
    }

    /** Repeats an assertion until it holds, for what sends no event. */
    public void eventually(String what, ThrowingRunnable assertion) {
        eventually(what, PATIENCE, assertion);
    }

    public void eventually(String what, Duration timeout, ThrowingRunnable assertion) {
        Awaitility.await(what)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100))
                .atMost(timeout)
                .untilAsserted(assertion);
    }

    /** Removes something after the test, latest first. */
    public void afterTest(Executable step) {
        cleanup.remove(step);
    }

    /** Mends a fault after the test, before anything is removed. */
    public void repairAfterTest(Executable step) {
        cleanup.repair(step);
    }

    @Override
    public void close() {
        kubernetes.close();
    }

    void cleanUp() {
        cleanup.run();
    }

    String describe() {
        return kubectl("get", "vis,pods", "--all-namespaces", "--output=wide").stdout()
                + login().run("timeout 5 squeue").stdout()
                + logTails();
    }

    String logTails() {
        return operator().log(15) + agents().log(15);
    }

    private Session applySession(String namespace, String yaml) {
        Command.Result applied = apply(yaml, "--namespace", namespace);
        String name = APPLIED_SESSION
                .matcher(applied.output())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        return existingSession(namespace, name);
    }
}
