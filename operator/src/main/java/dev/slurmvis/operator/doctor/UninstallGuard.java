package dev.slurmvis.operator.doctor;

import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.daemon.JsonLog;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.util.List;

/** Fails while any session needs the operator: without it, a job would run on with nobody to track or cancel it. */
public final class UninstallGuard {
    private UninstallGuard() {}

    public static void main(String[] args) {
        JsonLog.install("error");
        List<String> live;
        try (KubernetesClient kubernetes = new KubernetesClientBuilder().build()) {
            live = kubernetes.resources(VisSession.class).inAnyNamespace().list().getItems().stream()
                    .filter(UninstallGuard::isLive)
                    .map(session -> session.getMetadata().getNamespace() + "/"
                            + session.getMetadata().getName())
                    .toList();
        }
        if (!live.isEmpty()) {
            System.out.println("slurmvis stays installed, because these sessions have a job: " + String.join(", ", live)
                    + ". Let them end, or stop or delete them, and uninstall again.");
        }
        System.exit(live.isEmpty() ? 0 : 1);
    }

    private static boolean isLive(VisSession session) {
        SessionStatus status = session.getStatus();
        return status != null
                && status.ledger() != null
                && Boolean.TRUE.equals(status.ledger().needsCleanUp());
    }
}
