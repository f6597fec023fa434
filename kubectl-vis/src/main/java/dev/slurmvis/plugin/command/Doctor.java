package dev.slurmvis.plugin.command;

import dev.slurmvis.plugin.Failure;
import dev.slurmvis.plugin.cluster.Kubectl;
import dev.slurmvis.plugin.local.Terminal;
import java.io.IOException;
import java.util.UUID;
import picocli.CommandLine.Command;

/** Runs the checks of {@code helm test}, from the template that the chart leaves for that. */
@Command(
        name = "doctor",
        description = "Check Slurm, the tenants and the nodes. For administrators; -n is the release's namespace.")
public final class Doctor extends Verb {
    private static final String TIMEOUT = "3m";

    @Override
    void run() throws IOException {
        Kubectl kubectl = vis.kubectl().withDefault("--namespace=slurmvis");
        String name = "slurmvis-doctor-" + UUID.randomUUID().toString().substring(0, 8);
        String pods = "--selector=batch.kubernetes.io/job-name=" + name;
        kubectl.read("create", "job", name, "--from=cronjob/slurmvis-doctor");
        try {
            Terminal.say("Running the checks in the cluster...");
            // A Job's first condition comes when its pod has ended, whichever way.
            kubectl.read(
                    "wait",
                    "job/" + name,
                    "--for=jsonpath={.status.conditions[0].status}=True",
                    "--timeout=" + TIMEOUT);
            kubectl.show("logs", pods, "--tail=-1");
            if (!kubectl.read("get", "pods", pods, "--output=jsonpath={.items[*].status.phase}")
                    .equals("Succeeded")) {
                throw new Failure("a check has failed");
            }
        } finally {
            kubectl.read("delete", "job", name, "--wait=false");
        }
    }
}
