package dev.slurmvis.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slurmvis.api.Names;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.e2e.viewer.Tunnel;
import dev.slurmvis.rfb.RfbClient;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientTimeoutException;
import io.fabric8.kubernetes.client.dsl.Resource;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** One VisSession in the lab. Each wait counts only a status that was written for the present spec. */
public final class Session {
    private final Lab lab;
    private final String namespace;
    private final String name;
    private final Duration patience;

    Session(Lab lab, String namespace, String name) {
        this(lab, namespace, name, Lab.PATIENCE);
    }

    private Session(Lab lab, String namespace, String name, Duration patience) {
        this.lab = lab;
        this.namespace = namespace;
        this.name = name;
        this.patience = patience;
    }

    public String namespace() {
        return namespace;
    }

    public String name() {
        return name;
    }

    public Resource<VisSession> resource() {
        return lab.kubernetes()
                .resources(VisSession.class)
                .inNamespace(namespace)
                .withName(name);
    }

    public SessionStatus status() {
        return resource().require().getStatus();
    }

    public long jobId() {
        return status().job().id();
    }

    /** What the agent of the job's first node reports. */
    public NodeStatus node() {
        return status().nodes().stream().filter(NodeStatus::first).findAny().orElseThrow();
    }

    /** A root shell on the job's first node. */
    public Host host() {
        return lab.host(node().name());
    }

    public Host host(String name) {
        return lab.host(name);
    }

    /** The run's folder on the job's first node. Its name ends in the check-in's pid. */
    public String folder() {
        return folder(node().name());
    }

    public String folder(String node) {
        return host(node).sh("ls -d /run/slurmvis/runs/" + jobId() + "-*");
    }

    /** The processes that Slurm counts as the job's on a node. */
    public List<String> pids(String node) {
        // The extern step's line begins with -1.
        return host(node)
                .sh("scontrol listpids " + jobId() + " | awk '$1 + 0 > 0 { print $1 }'")
                .lines()
                .toList();
    }

    /** Those of one program, on the first node. */
    public List<String> pidsOf(String program) {
        return host().run("ps -o pid=,comm= -p " + String.join(",", pids(node().name())) + " | awk '$2 == \"" + program
                        + "\" { print $1 }'")
                .stdout()
                .lines()
                .toList();
    }

    public List<Pod> pods() {
        return lab.kubernetes()
                .pods()
                .inNamespace(Lab.SESSIONS_NAMESPACE)
                .withLabel(Names.SESSION_NAMESPACE, namespace)
                .withLabel(Names.SESSION_NAME, name)
                .list()
                .getItems();
    }

    /** The job's output file, as its user reads it. */
    public String output() {
        var job = status().job();
        return lab.login().as(job.user()).sh("cat '" + job.output() + "'");
    }

    /** The same session, with another limit for its waits. */
    public Session within(Duration timeout) {
        return new Session(lab, namespace, name, timeout);
    }

    public Session awaitReady() {
        awaitPhase(Phase.Running);
        return this;
    }

    /** Fails at once if the session finishes in another phase. */
    public SessionStatus awaitPhase(Phase phase) {
        return awaitUnlessFinished("phase " + phase, status -> status.phase() == phase);
    }

    /** Fails at once if the session finishes for another reason. */
    public SessionStatus awaitReason(String reason) {
        return awaitUnlessFinished("reason " + reason, status -> reason.equals(status.reason()));
    }

    public SessionStatus await(String what, Predicate<SessionStatus> condition) {
        try {
            return resource()
                    .waitUntilCondition(
                            session -> isCurrent(session) && condition.test(session.getStatus()),
                            patience.toMillis(),
                            TimeUnit.MILLISECONDS)
                    .getStatus();
        } catch (KubernetesClientTimeoutException e) {
            throw new AssertionError(failure("did not reach " + what + " in " + patience.toSeconds() + " s"), e);
        }
    }

    /** Merges YAML into the spec. */
    public void edit(String spec) {
        lab.kubectl("patch", "vis", name, "-n", namespace, "--type=merge", "--patch", "spec:\n" + spec.indent(2))
                .output();
    }

    /** Returns when the resource is gone. */
    public void delete() {
        lab.kubectl("delete", "vis", name, "-n", namespace, "--timeout=" + patience.toSeconds() + "s")
                .output();
    }

    public String password() {
        return secret(Names.PASSWORD);
    }

    public String secret(String key) {
        var secret = lab.kubernetes().secrets().inNamespace(namespace).withName(status().secretName());
        return new String(Base64.getDecoder().decode(secret.require().getData().get(key)), UTF_8);
    }

    /** Runs the ssh command from the status, until the end of the test. */
    public Tunnel tunnel() throws IOException {
        Tunnel tunnel = Tunnel.open(status().endpoints().vnc().tunnel().openssh());
        lab.afterTest(tunnel::close);
        return tunnel;
    }

    /** Logs in through a tunnel, until the end of the test. */
    public RfbClient vnc() throws IOException {
        RfbClient viewer = tunnel().vnc(password());
        lab.afterTest(viewer::close);
        return viewer;
    }

    private SessionStatus awaitUnlessFinished(String what, Predicate<SessionStatus> condition) {
        SessionStatus reached = await(
                what,
                condition.or(status -> status.phase() != null && status.phase().finished()));
        if (!condition.test(reached)) {
            throw new AssertionError(failure("finished without reaching " + what));
        }
        return reached;
    }

    private static boolean isCurrent(VisSession session) {
        return session != null
                && session.getStatus() != null
                && Objects.equals(
                        session.getStatus().observedGeneration(),
                        session.getMetadata().getGeneration());
    }

    private String failure(String what) {
        VisSession session = resource().get();
        String status = session == null
                ? "It does not exist.\n"
                : lab.kubernetes().getKubernetesSerialization().asYaml(session.getStatus());
        return "The session " + namespace + "/" + name + " " + what + ".\n" + status + lab.logTails();
    }
}
