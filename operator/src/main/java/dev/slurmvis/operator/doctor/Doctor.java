package dev.slurmvis.operator.doctor;

import dev.slurmvis.api.NodeFitness;
import dev.slurmvis.api.VisTenant;
import dev.slurmvis.daemon.ConfigFile;
import dev.slurmvis.daemon.JsonLog;
import dev.slurmvis.operator.OperatorConfig;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** Checks an installation. The arguments are the operator's configuration file and the sessions' runtime class. */
public final class Doctor {
    private Doctor() {}

    public static void main(String[] args) throws IOException {
        JsonLog.install("error");
        OperatorConfig config = ConfigFile.read(Path.of(args[0]), OperatorConfig.class);
        Report report = new Report(System.out);
        try (KubernetesClient kubernetes = new KubernetesClientBuilder().build()) {
            ReleaseCheck release = new ReleaseCheck(kubernetes, config.namespace(), report);
            boolean hasApi = release.checkCrds();
            release.checkPolicies();
            release.checkDeployments();
            release.checkRuntimeClass(args[1]);
            List<NodeFitness> served = new NodeCheck(report, Instant.now())
                    .check(
                            release.checkAgents(),
                            release.publishedFitness(config.sessions().namespace()));
            List<VisTenant> tenants =
                    hasApi ? kubernetes.resources(VisTenant.class).list().getItems() : List.of();
            new SlurmCheck(config, report).check(served, tenants);
        }
        System.exit(report.conclude());
    }
}
