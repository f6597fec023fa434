package dev.slurmvis.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.fabric8.kubernetes.client.utils.PodStatusUtil;
import java.util.List;
import java.util.stream.Collectors;

/** The operator or the agents. What a test stops is started again after it. */
public final class Workload {
    private final Lab lab;
    private final String name;
    private final int size;
    private final String stopPatch;
    private final String startPatch;

    private Workload(Lab lab, String name, int size, String stopPatch, String startPatch) {
        this.lab = lab;
        this.name = name;
        this.size = size;
        this.stopPatch = stopPatch;
        this.startPatch = startPatch;
    }

    // Both are stopped through a field that the chart sets, so that `e2e/lab up` mends what a killed test leaves.
    static Workload operator(Lab lab) {
        return new Workload(lab, "deployment/slurmvis-operator", 1, "spec: {replicas: 0}", "spec: {replicas: 1}");
    }

    static Workload gateway(Lab lab) {
        return new Workload(lab, "deployment/slurmvis-gateway", 1, "spec: {replicas: 0}", "spec: {replicas: 1}");
    }

    static Workload agents(Lab lab) {
        String selector = "spec: {template: {spec: {nodeSelector: {slurmvis.dev/node: '%s'}}}}";
        return new Workload(
                lab, "daemonset/slurmvis-node-agent", 2, selector.formatted("none"), selector.formatted("true"));
    }

    /** Returns when its processes are gone. */
    public void stop() {
        lab.repairAfterTest(this::start);
        patch(stopPatch);
        lab.eventually(name + " has stopped", () -> assertThat(pods()).isEmpty());
    }

    /** Returns when it is ready. */
    public void start() {
        patch(startPatch);
        awaitReady();
    }

    /** Ends it by SIGKILL, with no chance to finish anything, and leaves it stopped. */
    public void kill() {
        for (Pod pod : pods()) {
            for (var container : PodStatusUtil.getContainerStatus(pod)) {
                String id = container.getContainerID().replace("containerd://", "");
                lab.host(pod.getSpec().getNodeName()).sh("ctr --namespace k8s.io tasks kill --signal KILL " + id);
            }
        }
        stop();
    }

    public void restart() {
        stop();
        start();
    }

    public List<Pod> pods() {
        String prefix = name.substring(name.indexOf('/') + 1) + "-";
        return lab.kubernetes().pods().inNamespace(Lab.NAMESPACE).list().getItems().stream()
                .filter(pod -> pod.getMetadata().getName().startsWith(prefix))
                .toList();
    }

    /** The last lines of each pod's log; all of them for -1. */
    public String log(int lines) {
        return pods().stream()
                .map(pod -> pod.getMetadata().getName())
                .map(pod -> "--- " + pod + "\n"
                        + lab.kubectl("logs", "-n", Lab.NAMESPACE, pod, "--tail=" + lines)
                                .stdout())
                .collect(Collectors.joining());
    }

    private void awaitReady() {
        lab.eventually(
                name + " is ready", () -> assertThat(pods()).hasSize(size).allMatch(Readiness::isPodReady, "is ready"));
    }

    private void patch(String patch) {
        lab.kubectl("patch", "-n", Lab.NAMESPACE, name, "--patch", patch).output();
    }
}
