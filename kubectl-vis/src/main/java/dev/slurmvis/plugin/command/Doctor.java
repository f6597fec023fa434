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
    private static final String TIMEOUT = "--request-timeout=3m";
    private static final String VERDICT = "Errors: ";

    @Override
    void run() throws IOException {
        Kubectl kubectl = vis.kubectl().withDefault("--namespace=slurmvis");
        String name = "slurmvis-doctor-" + UUID.randomUUID().toString().substring(0, 8);
        String pods = "--selector=batch.kubernetes.io/job-name=" + name;
        kubectl.read("create", "job", name, "--from=cronjob/slurmvis-doctor");
        try {
            Terminal.say("Running the checks in the cluster...");
            // The report is read as it is written: Kubernetes takes two more seconds to call the pod finished.
            String phases = "--output=jsonpath={.status.phase}{'\\n'}";
            if (kubectl.follow(phase -> !phase.equals("Pending"), "get", "pods", pods, "--watch", phases, TIMEOUT)
                    .isEmpty()) {
                throw new Failure("the checks' pod did not start. `kubectl get events` says why.");
            }
            String verdict = kubectl.follow(Doctor::showUntilVerdict, "logs", "job/" + name, "--follow", TIMEOUT)
                    .orElseThrow(() -> new Failure("the checks broke off"));
            if (!verdict.startsWith(VERDICT + "0.")) {
                throw new Failure("a check has failed");
            }
        } finally {
            kubectl.read("delete", "job", name, "--wait=false");
        }
    }

    private static boolean showUntilVerdict(String line) {
        Terminal.result(line);
        return line.startsWith(VERDICT);
    }
}
