package dev.slurmvis.operator.doctor;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.Names;
import dev.slurmvis.api.NodeFitness;
import dev.slurmvis.api.VisProfile;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.api.VisTenant;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.node.v1.RuntimeClass;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Checks what the chart has put into Kubernetes. */
record ReleaseCheck(KubernetesClient kubernetes, String namespace, Report report) {
    private static final String NAME = "app.kubernetes.io/name";
    private static final String RESTORE = "Run `helm upgrade` again, which restores it.";
    private static final List<String> POLICIES =
            List.of("slurmvis-status", "slurmvis-agent-pods", "slurmvis-agent-fitness", "slurmvis-operator-secrets");

    boolean checkCrds() {
        boolean all = true;
        for (Class<?> kind : List.of(VisSession.class, VisProfile.class, VisTenant.class)) {
            String name = HasMetadata.getFullResourceName(kind);
            var crd = kubernetes
                    .apiextensions()
                    .v1()
                    .customResourceDefinitions()
                    .withName(name)
                    .get();
            if (crd == null
                    || crd.isMarkedForDeletion()
                    || crd.getSpec().getVersions().stream()
                            .noneMatch(version -> version.getName().equals(Names.VERSION) && version.getServed())) {
                report.error("CRD " + name, "It does not serve " + Names.VERSION + ". " + RESTORE);
                all = false;
            }
        }
        if (all) {
            report.ok("CRDs", "all serve " + Names.VERSION);
        }
        return all;
    }

    void checkPolicies() {
        var admission = kubernetes.admissionRegistration().v1();
        List<String> missing = POLICIES.stream()
                .filter(name ->
                        admission.validatingAdmissionPolicies().withName(name).get() == null
                                || admission
                                                .validatingAdmissionPolicyBindings()
                                                .withName(name)
                                                .get()
                                        == null)
                .toList();
        missing.forEach(name -> report.error("admission policy " + name, "It or its binding is missing. " + RESTORE));
        if (missing.isEmpty()) {
            report.ok("admission policies", "all are bound");
        }
    }

    void checkDeployments() {
        List<Deployment> deployments = kubernetes
                .apps()
                .deployments()
                .inNamespace(namespace)
                .withLabel("app.kubernetes.io/part-of", "slurmvis")
                .list()
                .getItems();
        if (deployments.stream().noneMatch(each -> each.getMetadata().getName().equals("slurmvis-operator"))) {
            report.error("slurmvis-operator", "Its Deployment is missing. " + RESTORE);
        }
        for (Deployment deployment : deployments) {
            String name = deployment.getMetadata().getName();
            int wanted = deployment.getSpec().getReplicas();
            int ready = requireNonNullElse(deployment.getStatus().getReadyReplicas(), 0);
            String count = ready + " of " + wanted + " replicas ready";
            if (wanted == 0) {
                report.error(
                        name,
                        "It is scaled to zero. Run `kubectl scale -n %s deployment/%s --replicas=1`."
                                .formatted(namespace, name));
            } else if (ready < wanted) {
                report.problem(
                        ready == 0,
                        name,
                        "%s. See why with `kubectl describe pods -n %s -l %s=%s`, and in their logs."
                                .formatted(count, namespace, NAME, name));
            } else {
                report.ok(name, count);
            }
        }
    }

    void checkRuntimeClass(String name) {
        if (name.isEmpty()) {
            report.ok("runtime class", "none is set, so the nodes' default runtime must be NVIDIA's");
        } else if (kubernetes.resources(RuntimeClass.class).withName(name).get() == null) {
            report.error(
                    "runtime class " + name,
                    "It does not exist, so no agent and no GPU session can start. Install the NVIDIA container toolkit and create the RuntimeClass, or correct the chart's sessions.runtimeClassName.");
        } else {
            report.ok("runtime class " + name, "exists");
        }
    }

    /** Returns the nodes whose agent is ready. */
    Set<String> checkAgents() {
        List<Pod> agents = kubernetes
                .pods()
                .inNamespace(namespace)
                .withLabel(NAME, "slurmvis-node-agent")
                .list()
                .getItems();
        Set<String> ready = new TreeSet<>();
        for (Pod agent : agents) {
            if (Readiness.isPodReady(agent) && !agent.isMarkedForDeletion()) {
                ready.add(agent.getSpec().getNodeName());
            } else {
                report.error(
                        "agent on " + requireNonNullElse(agent.getSpec().getNodeName(), "no node yet"),
                        "It is not ready. See why with `kubectl describe pod -n %s %s`, and in its log."
                                .formatted(namespace, agent.getMetadata().getName()));
            }
        }
        if (agents.isEmpty()) {
            report.error(
                    "agents",
                    "There are none. Give the GPU nodes the labels of the chart's nodeAgent.nodeSelector, or see why with `kubectl describe daemonset -n %s slurmvis-node-agent`."
                            .formatted(namespace));
        } else if (ready.size() == agents.size()) {
            report.ok("agents", ready.size() + " ready");
        }
        return ready;
    }

    /** Each report's JSON by its ConfigMap's name, which admission ties to the node that wrote it. */
    Map<String, String> publishedFitness(String sessionsNamespace) {
        return kubernetes
                .configMaps()
                .inNamespace(sessionsNamespace)
                .withLabel(NodeFitness.LABEL)
                .list()
                .getItems()
                .stream()
                .collect(Collectors.toMap(
                        (ConfigMap map) -> map.getMetadata().getName(),
                        map -> map.getData().getOrDefault(NodeFitness.KEY, "")));
    }
}
