package dev.slurmvis.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.slurmvis.api.Phase;
import dev.slurmvis.e2e.support.ApiServer;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The operator as a site runs it. */
@LabTest
class OperationsIT {
    private final Lab lab;

    OperationsIT(Lab lab) {
        this.lab = lab;
    }

    @Test
    void aNewKeyIsUsedWithoutARestart() {
        String pod = leader();
        var key = lab.kubernetes().secrets().inNamespace(Lab.NAMESPACE).withName("slurm-jwt-key");
        Map<String, String> right = key.require().getData();
        lab.repairAfterTest(() -> replaceKey(right, pod));
        replaceKey(Map.of("jwt.key", Base64.getEncoder().encodeToString(new byte[32])), pod);

        Session session = lab.session("alice", "rotated", "{}");
        assertThat(session.awaitReason("SlurmAuthenticationFailed").phase()).isEqualTo(Phase.Pending);
        replaceKey(right, pod);

        session.awaitReady();
        assertThat(leader()).isEqualTo(pod);
        assertThat(get(pod, "/healthz")).isEqualTo("ok");
        assertThat(get(pod, "/metrics"))
                .containsPattern("slurmvis_sessions\\{phase=\"Running\"} [1-9]")
                .contains("slurmvis_slurm_calls_seconds_count{operation=\"submit\",outcome=\"unauthenticated\"}");
        lab.eventually(
                "the start is timed",
                () -> assertThat(get(pod, "/metrics")).contains("slurmvis_startup_step_seconds_count{step=\"start\"}"));
        assertThat(lab.operator().log(-1))
                .containsPattern("\\{\"time\":.*\"message\":\"Running \\(Ready\\).*\"session\":\"alice/rotated\"}");
    }

    @Test
    void twoReplicasWithATokenFailOverToTlsAndToEachOther() {
        lab.apply("""
                apiVersion: v1
                kind: Secret
                metadata: {name: slurm-token, namespace: slurmvis}
                stringData: {token: '%s'}
                """.formatted(lab.login().sh("scontrol token username=slurm lifespan=600")))
                .output();
        lab.repairAfterTest(() -> {
            lab.helm("rollback", "slurmvis", "--namespace", Lab.NAMESPACE, "--force-conflicts")
                    .output();
            lab.operator().start();
        });
        // Nothing listens at the first URL. The lab's Kubernetes authority also signed the second's certificate.
        lab.helm(
                        "upgrade",
                        "slurmvis",
                        ApiServer.CHART.toString(),
                        "--namespace",
                        Lab.NAMESPACE,
                        "--reuse-values",
                        "--force-conflicts",
                        "--set",
                        "slurm.urls={https://10.213.0.10:6822,https://10.213.0.10:6821},slurm.caConfigMap.name=kube-root-ca.crt",
                        "--set",
                        "slurm.jwtKeySecret.name=,slurm.tokenSecret.name=slurm-token,operator.replicas=2")
                .output();
        lab.kubectl("rollout", "status", "deployment/slurmvis-operator", "-n", Lab.NAMESPACE, "--timeout=90s")
                .output();
        lab.eventually(
                "the old pod has gone", () -> assertThat(lab.operator().pods()).hasSize(2));

        Session session = lab.session("alice", "secure", "{}").awaitReady();
        assertThat(session.status().job().uid()).isEqualTo(2001);
        assertThat(lab.operator().log(-1)).containsOnlyOnce("of https://10.213.0.10:6821");

        String first = leader();
        lab.kubectl("delete", "pod", first, "-n", Lab.NAMESPACE).output();
        session.edit("stopped: true");
        session.awaitPhase(Phase.Stopped);
        assertThat(leader()).isNotEqualTo(first);
    }

    private String leader() {
        var lease = lab.kubernetes().leases().inNamespace(Lab.NAMESPACE).withName("slurmvis-operator");
        return await().atMost(Lab.PATIENCE)
                .until(
                        () -> lease.require().getSpec().getHolderIdentity(),
                        holder -> lab.operator().pods().stream()
                                .anyMatch(pod -> pod.getMetadata().getName().equals(holder)));
    }

    /** Touching the pod makes the kubelet refresh its volumes now, and not within a minute. */
    private void replaceKey(Map<String, String> data, String pod) {
        lab.kubernetes()
                .secrets()
                .inNamespace(Lab.NAMESPACE)
                .withName("slurm-jwt-key")
                .edit(secret -> new SecretBuilder(secret).withData(data).build());
        lab.eventually("the pod has the key", () -> {
            lab.kubectl("annotate", "pod", pod, "-n", Lab.NAMESPACE, "--overwrite", "touched=" + UUID.randomUUID())
                    .output();
            assertThat(lab.kubectl("exec", pod, "-n", Lab.NAMESPACE, "--", "base64", "/etc/slurmvis-slurm/credential")
                            .output()
                            .equals(data.get("jwt.key")))
                    .isTrue();
        });
    }

    private String get(String pod, String path) {
        return lab.kubectl("get", "--raw", "/api/v1/namespaces/slurmvis/pods/" + pod + ":8080/proxy" + path)
                .output();
    }
}
