package dev.slurmvis.operator.doctor;

import dev.slurmvis.api.NodeFitness;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Passes on what each agent has found out about its node. */
record NodeCheck(Report report, Instant now) {
    private static final Duration STALE_AFTER = NodeFitness.RENEWED_EVERY.multipliedBy(2);
    private static final String LOOK_AGAIN =
            "To have the node examined again now, delete its agent's pod; no session notices.";

    /** Returns the fitness of the nodes that have a ready agent. */
    List<NodeFitness> check(Set<String> readyAgents, Map<String, String> published) {
        Map<String, String> unclaimed = new TreeMap<>(published);
        List<NodeFitness> served = new ArrayList<>();
        for (String node : readyAgents) {
            Optional<NodeFitness> fitness = Optional.ofNullable(unclaimed.remove(NodeFitness.configMap(node)))
                    .flatMap(NodeCheck::parse);
            if (fitness.isEmpty()) {
                report.error(
                        "node " + node,
                        "Its agent has published no readable fitness. One that has just started needs some seconds; otherwise its log says why.");
            } else {
                describe("node " + node, fitness.get());
                served.add(fitness.get());
            }
        }
        unclaimed
                .keySet()
                .forEach(
                        name -> report.warning(
                                "ConfigMap " + name,
                                "This fitness is stale: its node has no ready agent. If that is meant, delete the ConfigMap from the sessions' namespace."));
        return served;
    }

    private void describe(String subject, NodeFitness fitness) {
        Duration age = Duration.between(fitness.examinedAt(), now);
        if (age.compareTo(STALE_AFTER) > 0) {
            report.error(
                    subject,
                    "Its fitness is stale: %d hours old. The driver may hang; try nvidia-smi there, and see the agent's log. %s"
                            .formatted(age.toHours(), LOOK_AGAIN));
        } else if (fitness.findings().isEmpty()) {
            report.ok(
                    subject,
                    "%d GPUs, driver %s, cgroup v%d"
                            .formatted(fitness.gpus().size(), fitness.driverVersion(), fitness.cgroupVersion()));
        }
        for (NodeFitness.Finding finding : fitness.findings()) {
            report.problem(finding.error(), subject, finding.message() + (finding.error() ? " " + LOOK_AGAIN : ""));
        }
    }

    private static Optional<NodeFitness> parse(String json) {
        try {
            return Optional.ofNullable(new KubernetesSerialization().unmarshal(json, NodeFitness.class));
        } catch (RuntimeException unreadable) {
            return Optional.empty();
        }
    }
}
