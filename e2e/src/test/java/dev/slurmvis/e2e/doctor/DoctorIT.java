package dev.slurmvis.e2e.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.e2e.support.Command;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

@LabTest
class DoctorIT {
    private static final String JOB = "doctor-test";

    @Test
    void aHealthyInstallationPassesAndEachFaultComesWithItsRemedy(Lab lab) {
        lab.eventually(
                "both nodes are fit",
                () -> assertThat(fitness(lab)).contains("gpu1", "gpu2").doesNotContain("\"error\":true"));
        Command.Result healthy = lab.helm("test", "slurmvis", "--namespace", Lab.NAMESPACE, "--logs", "--timeout=60s");
        assertThat(healthy.output())
                .containsPattern(
                        "ok +slurmrestd http://10.213.0.10:6820: Slurm 2\\d\\.\\d+\\.\\d+, API v0.0.4\\d; the key is accepted")
                .contains("node gpu1: ", "node gpu2: ", "agents: 2 ready", "each that has GPUs has an agent")
                .contains("whose user Slurm knows", "Errors: 0.");

        lab.apply("""
                ---
                {apiVersion: slurmvis.dev/v1alpha1, kind: VisTenant, metadata: {name: carol}, spec: {slurmUser: carol}}
                """).output();
        lab.repairAfterTest(() -> {
            lab.kubectl("label", "node", "gpu2", "slurmvis.dev/node=true", "--overwrite")
                    .output();
            lab.agents().start();
        });
        lab.kubectl("label", "node", "gpu2", "slurmvis.dev/node-").output();
        lab.eventually(
                "gpu2 has no agent", () -> assertThat(lab.agents().pods()).hasSize(1));
        lab.apply(
                        lab.kubectl(
                                        "get",
                                        "configmap",
                                        "slurmvis-operator",
                                        "-n",
                                        Lab.NAMESPACE,
                                        "-o",
                                        "jsonpath={.data}")
                                .output()
                                .replace(
                                        "- http://10.213.0.10:6820",
                                        "- http://10.213.0.10:6829\\n  - http://10.213.0.10:6820")
                                .transform(data -> "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: %s}"
                                        .formatted(JOB, data))
                                .transform(yaml -> "---\n" + yaml),
                        "--namespace",
                        Lab.NAMESPACE)
                .output();

        assertThat(failingReport(lab))
                .containsPattern("ERROR +slurmrestd http://10.213.0.10:6829: cannot connect.*slurm.urls")
                .containsPattern("ok +slurmrestd http://10.213.0.10:6820")
                .containsPattern("ERROR +runtime class absent: .*sessions.runtimeClassName")
                .containsPattern("ERROR +GPU nodes with no agent: gpu2\\. .*nodeAgent.nodeSelector")
                .containsPattern("WARNING +ConfigMap node-gpu2: This fitness is stale")
                .containsPattern("ERROR +tenant carol: .*sacctmgr add user carol")
                .contains("Errors: 4.");
    }

    private static String fitness(Lab lab) {
        return lab.kubectl(
                        "get",
                        "configmaps",
                        "-n",
                        Lab.SESSIONS_NAMESPACE,
                        "-o",
                        "jsonpath={.items[*].data.fitness\\.json}")
                .output();
    }

    /** From the CronJob, as without Helm. Other values come by way of the pod, which spares the operator a restart. */
    private static String failingReport(Lab lab) {
        var template = lab.kubernetes()
                .batch()
                .v1()
                .cronjobs()
                .inNamespace(Lab.NAMESPACE)
                .withName("slurmvis-doctor")
                .require()
                .getSpec()
                .getJobTemplate()
                .getSpec()
                .getTemplate()
                .getSpec();
        template.getVolumes().get(0).getConfigMap().setName(JOB);
        template.getContainers().get(0).getArgs().set(1, "absent");
        var pod = lab.kubernetes()
                .pods()
                .inNamespace(Lab.NAMESPACE)
                .resource(new PodBuilder()
                        .withNewMetadata()
                        .withName(JOB)
                        .endMetadata()
                        .withSpec(template)
                        .build());
        pod.create();
        lab.afterTest(pod::delete);
        Pod ended = pod.waitUntilCondition(
                now -> now.getStatus().getPhase().matches("Failed|Succeeded"), 60, TimeUnit.SECONDS);
        assertThat(ended.getStatus().getPhase()).isEqualTo("Failed");
        return lab.kubectl("logs", "-n", Lab.NAMESPACE, JOB).output();
    }
}
