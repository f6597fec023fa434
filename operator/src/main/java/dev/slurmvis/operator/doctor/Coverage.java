package dev.slurmvis.operator.doctor;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.slurmvis.api.NodeFitness;
import dev.slurmvis.api.SlurmSpec;
import dev.slurmvis.operator.slurm.Survey;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares Slurm's GPU nodes with the nodes that have an agent. */
record Coverage(@Nullable SlurmSpec defaults, List<NodeFitness> served) {
    private static final int MOST_NAMES = 20;

    void check(List<Survey.Node> nodes, Report report) {
        Set<String> hosts = served.stream()
                .flatMap(node -> Stream.of(node.node(), node.host()))
                .map(Coverage::shortName)
                .collect(toSet());
        List<Survey.Node> bare = nodes.stream()
                .filter(node -> node.hasGpus() && !isAmong(node, hosts))
                .toList();
        Set<String> partitions = defaults != null && defaults.partition() != null
                ? Set.copyOf(List.of(defaults.partition().split(",", -1)))
                : nodes.stream()
                        .filter(node -> served.isEmpty() || isAmong(node, hosts))
                        .flatMap(node -> node.partitions().stream())
                        .collect(toSet());
        List<Survey.Node> inTheWay = bare.stream()
                .filter(node -> !isSteered() && !Collections.disjoint(node.partitions(), partitions))
                .toList();
        List<Survey.Node> aside =
                bare.stream().filter(node -> !inTheWay.contains(node)).toList();
        if (!inTheWay.isEmpty()) {
            report.error(
                    "GPU nodes with no agent",
                    names(inTheWay)
                            + ". A session that Slurm puts there fails. Join them to Kubernetes with the labels of the chart's nodeAgent.nodeSelector, or keep sessions off them with defaults.slurm.partition or defaults.slurm.constraint.");
        }
        if (!aside.isEmpty()) {
            report.warning(
                    "GPU nodes with no agent",
                    names(aside)
                            + ". A session that asks for them fails. If they are meant for sessions, give them the labels of the chart's nodeAgent.nodeSelector.");
        }
        if (nodes.stream().noneMatch(Survey.Node::hasGpus)) {
            report.warning(
                    "Slurm's nodes",
                    "None has a GPU. Set GresTypes=gpu and each node's Gres in slurm.conf, and describe the devices in gres.conf.");
        } else if (bare.isEmpty()) {
            report.ok("Slurm's nodes", "each that has GPUs has an agent");
        }
    }

    /** Whether the site picks nodes in a way that only Slurm can work out. */
    private boolean isSteered() {
        return defaults != null
                && Stream.of(defaults.constraint(), defaults.nodeList(), defaults.exclude(), defaults.reservation())
                        .anyMatch(Objects::nonNull);
    }

    private static boolean isAmong(Survey.Node node, Set<String> hosts) {
        return hosts.contains(shortName(node.name())) || hosts.contains(shortName(node.host()));
    }

    /** Slurm mostly uses short names, and Kubernetes full ones. An address stays whole. */
    private static String shortName(String host) {
        return host.matches("[0-9.]+") ? host : host.split("\\.", 2)[0].toLowerCase(Locale.ROOT);
    }

    private static String names(List<Survey.Node> nodes) {
        return nodes.stream().limit(MOST_NAMES).map(Survey.Node::name).collect(joining(", "))
                + (nodes.size() > MOST_NAMES ? " and " + (nodes.size() - MOST_NAMES) + " more" : "");
    }
}
