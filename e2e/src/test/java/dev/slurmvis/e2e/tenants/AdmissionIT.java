package dev.slurmvis.e2e.tenants;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmvis.api.VisSession;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvFromSourceBuilder;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What the chart's admission policies allow, to tokens such as the pods have. Every request is a dry run. */
@LabTest
class AdmissionIT {
    private static final String STRANGER = "00000000-0000-0000-0000-000000000000";

    @Test
    void eachPartReachesOnlyItsOwn(Lab lab) {
        Session session = lab.session("alice", "admitted", "{}").awaitReady();
        String node = session.node().name();
        String elsewhere = node.equals("gpu1") ? "gpu2" : "gpu1";
        KubernetesClient own = agentOn(lab, node);
        KubernetesClient other = agentOn(lab, elsewhere);
        Pod pod = session.pods().get(0);

        create(own, pod, copy -> {});
        refused("own node only", () -> create(other, pod, copy -> {}));
        refused("own node only", () -> create(own, pod, copy -> copy.getSpec().setNodeName("login")));
        refused("own node only", () -> create(as(lab, "node-agent"), pod, copy -> {}));
        assertThat(lab.kubectl(
                                "delete",
                                "pod",
                                "-n",
                                Lab.SESSIONS_NAMESPACE,
                                pod.getMetadata().getName(),
                                "--dry-run=server",
                                "--kubeconfig=/dev/null",
                                "--server=" + other.getMasterUrl(),
                                "--insecure-skip-tls-verify",
                                "--token=" + other.getConfiguration().getOauthToken())
                        .error())
                .contains("own node only");
        podsOfAnotherShapeAreRefused(own, pod);

        String entry = "[{\"op\": \"replace\", \"path\": \"/status/nodes/0/message\", \"value\": \"x\"}]";
        String user = "[{\"op\": \"replace\", \"path\": \"/status/job/user\", \"value\": \"bob\"}]";
        patchStatus(own, session, entry);
        patchStatus(as(lab, "operator"), session, user);
        refused("own node's entry", () -> patchStatus(other, session, entry));
        refused("own node's entry", () -> patchStatus(own, session, user));
        refused(
                "own node's entry",
                () -> patchStatus(other, session, "[{\"op\": \"remove\", \"path\": \"/status/nodes\"}]"));
        refused(
                "own node's entry",
                () -> patchStatus(own, session, "[{\"op\": \"remove\", \"path\": \"/status/ledger\"}]"));

        KubernetesClient gateway = as(lab, "gateway");
        refused("only status.viewer", () -> patchStatus(gateway, session, entry));
        refused("only status.viewer", () -> patchStatus(gateway, session, user));

        writeFitness(own, "node-" + node);
        refused("own node's fitness", () -> writeFitness(own, "node-" + elsewhere));
        refused("own node's fitness", () -> writeFitness(own, "kube-root-ca.crt"));

        refused(
                "only sessions' passwords",
                () -> as(lab, "operator")
                        .resource(new SecretBuilder()
                                .withMetadata(new ObjectMetaBuilder()
                                        .withNamespace("alice")
                                        .withName("token")
                                        .addToLabels("slurmvis.dev/session-name", "admitted")
                                        .addToAnnotations("kubernetes.io/service-account.name", "default")
                                        .build())
                                .withType("kubernetes.io/service-account-token")
                                .build())
                        .dryRun()
                        .create());
    }

    private static void podsOfAnotherShapeAreRefused(KubernetesClient agent, Pod pod) {
        Map<String, List<Consumer<Pod>>> changes = Map.of(
                "no field but",
                List.of(
                        copy -> copy.getSpec().setHostPID(true),
                        copy -> copy.getSpec().setAutomountServiceAccountToken(true),
                        copy -> copy.getMetadata().setLabels(Map.of()),
                        copy -> vnc(copy)
                                .setEnvFrom(List.of(new EnvFromSourceBuilder()
                                        .withNewSecretRef("access-" + STRANGER, false)
                                        .build()))),
                "no privileges",
                List.of(
                        copy -> copy.getSpec().getSecurityContext().setRunAsUser(0L),
                        copy -> vnc(copy).getSecurityContext().setRunAsUser(0L),
                        copy -> vnc(copy).getSecurityContext().getCapabilities().setAdd(List.of("SYS_PTRACE")),
                        copy -> vnc(copy).setSecurityContext(null),
                        copy -> vnc(copy).setCommand(List.of("sh"))),
                "mounts only",
                List.of(
                        copy -> copy.getSpec().getVolumes().get(0).getHostPath().setPath("/"),
                        copy -> copy.getSpec().getVolumes().get(0).getHostPath().setPath("/run/slurmvis/runs"),
                        copy -> copy.getSpec()
                                .getVolumes()
                                .add(new VolumeBuilder()
                                        .withName("secret")
                                        .withNewSecret()
                                        .withSecretName("access-" + STRANGER)
                                        .endSecret()
                                        .build())),
                "own session's Secrets",
                List.of(
                        copy -> copy.getMetadata().getLabels().put("slurmvis.dev/session-uid", STRANGER),
                        copy -> copy.getSpec()
                                .setImagePullSecrets(List.of(new LocalObjectReference("pull-" + STRANGER + "-0")))));
        changes.forEach((why, each) -> each.forEach(change -> refused(why, () -> create(agent, pod, change))));
    }

    private static Container vnc(Pod pod) {
        return pod.getSpec().getContainers().stream()
                .filter(container -> container.getName().equals("vnc"))
                .findAny()
                .orElseThrow();
    }

    private static void refused(String why, Runnable request) {
        assertThatThrownBy(request::run)
                .hasMessageContaining("ValidatingAdmissionPolicy")
                .hasMessageContaining(why);
    }

    private static void create(KubernetesClient client, Pod model, Consumer<Pod> change) {
        Pod copy = new PodBuilder(client.getKubernetesSerialization().clone(model))
                .withMetadata(new ObjectMetaBuilder()
                        .withNamespace(Lab.SESSIONS_NAMESPACE)
                        .withName("copy")
                        .addToLabels(model.getMetadata().getLabels())
                        .build())
                .withStatus(null)
                .build();
        change.accept(copy);
        client.resource(copy).dryRun().create();
    }

    private static void patchStatus(KubernetesClient client, Session session, String patch) {
        VisSession known = session.resource().require();
        client.resource(known)
                .subresource("status")
                .patch(
                        new PatchContext.Builder()
                                .withPatchType(PatchType.JSON)
                                .withDryRun(List.of("All"))
                                .build(),
                        patch);
    }

    private static void writeFitness(KubernetesClient client, String name) {
        client.resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(Lab.SESSIONS_NAMESPACE)
                        .withName(name)
                        .endMetadata()
                        .addToData("test", "x")
                        .build())
                .dryRun()
                .forceConflicts()
                .serverSideApply();
    }

    private static KubernetesClient agentOn(Lab lab, String node) {
        Pod agent = lab.agents().pods().stream()
                .filter(pod -> node.equals(pod.getSpec().getNodeName()))
                .findAny()
                .orElseThrow();
        return as(
                lab,
                "node-agent",
                "--bound-object-kind=Pod",
                "--bound-object-name=" + agent.getMetadata().getName());
    }

    private static KubernetesClient as(Lab lab, String part, String... binding) {
        var words = new ArrayList<>(List.of("create", "token", "slurmvis-" + part, "-n", Lab.NAMESPACE));
        words.addAll(List.of(binding));
        var admin = lab.kubernetes().getConfiguration();
        KubernetesClient client = new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(Config.empty())
                        .withMasterUrl(admin.getMasterUrl())
                        .withCaCertData(admin.getCaCertData())
                        .withOauthToken(
                                lab.kubectl(words.toArray(String[]::new)).output())
                        .build())
                .build();
        lab.afterTest(client::close);
        return client;
    }
}
