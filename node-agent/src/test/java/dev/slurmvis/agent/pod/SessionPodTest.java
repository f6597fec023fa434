package dev.slurmvis.agent.pod;

import static dev.slurmvis.agent.Samples.reasonOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.agent.Samples;
import dev.slurmvis.agent.cluster.LeanClient;
import dev.slurmvis.agent.config.PodSettings;
import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.gpu.Allocation;
import dev.slurmvis.agent.gpu.Gpu;
import dev.slurmvis.agent.state.Role;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.api.Backend;
import dev.slurmvis.api.Plan;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionPodTest {
    private static final PodSettings SITE = new PodSettings(
            "sessions",
            "desktop",
            "agent",
            "IfNotPresent",
            List.of(),
            "Always",
            "nvidia",
            "system-node-critical",
            20,
            List.of("/home"),
            List.of("/apps"));
    private static final Gpu GPU = Samples.gpu(2, "00000000:3B:00.0");
    private static final Allocation ONE = new Allocation(List.of(GPU), List.of(GPU.uuid()));
    private static final Plan.App APP = new Plan.App(
            "img",
            List.of("registry"),
            List.of("users-command"),
            List.of("$(users-argument)"),
            null,
            Map.of("NVIDIA_VISIBLE_DEVICES", "users-value"),
            "users-folder");

    private static Pod pod(Plan plan, Allocation gpus) {
        return new SessionPod(
                        Samples.run(plan),
                        new RunFolder(Path.of("/run/r"), Path.of("/scratch/r")),
                        gpus,
                        SITE,
                        Path.of("/programs"))
                .build("gpu1", true);
    }

    private static List<String> visibleDevices(Pod pod) {
        return pod.getSpec().getContainers().stream()
                .flatMap(container -> container.getEnv().stream())
                .filter(env -> env.getName().equals("NVIDIA_VISIBLE_DEVICES"))
                .map(EnvVar::getValue)
                .toList();
    }

    @Test
    void hasTheUsersIdsAndNothingMore() {
        var spec = pod(Samples.plan(Backend.Xorg, true, APP), ONE).getSpec();
        assertThat(spec.getSecurityContext().getRunAsUser()).isEqualTo(20199891);
        assertThat(spec.getSecurityContext().getSupplementalGroups()).containsExactly(2001L, 3001L);
        assertThat(spec.getSecurityContext().getSupplementalGroupsPolicy()).isEqualTo("Strict");
        assertThat(spec.getSecurityContext().getFsGroup()).isNull();
        assertThat(spec.getAutomountServiceAccountToken()).isFalse();
        assertThat(spec.getContainers()).hasSize(3).allSatisfy(container -> {
            assertThat(container.getSecurityContext().getCapabilities().getDrop())
                    .containsExactly("ALL");
            assertThat(container.getSecurityContext().getAllowPrivilegeEscalation())
                    .isFalse();
            assertThat(container.getWorkingDir()).isEqualTo("/");
        });
    }

    @Test
    void holdsNoneOfTheUsersText() {
        assertThat(pod(Samples.plan(Backend.Xorg, true, APP), ONE).toString()).doesNotContain("users-");
    }

    @Test
    void alwaysNamesItsDevices() {
        assertThat(visibleDevices(pod(Samples.plan(Backend.Xorg, true, APP), ONE)))
                .containsExactly(GPU.uuid(), "void", GPU.uuid());
        assertThat(visibleDevices(pod(Samples.plan(Backend.Xorg, true, APP), Allocation.NONE)))
                .containsExactly("void", "void", "void");
    }

    @Test
    void onlyTheAppSeesTheSitesFileSystems() {
        List<Container> containers =
                pod(Samples.plan(Backend.Xorg, true, APP), ONE).getSpec().getContainers();
        assertThat(containers.get(0).getVolumeMounts())
                .extracting(VolumeMount::getMountPath)
                .doesNotContain("/home");
        assertThat(containers.get(2).getVolumeMounts())
                .filteredOn(mount -> "HostToContainer".equals(mount.getMountPropagation()))
                .extracting(mount -> mount.getMountPath() + " " + mount.getReadOnly())
                .containsExactly("/home false", "/apps true");
    }

    @Test
    void aHeadlessProgramNeedsNoDisplay() {
        assertThat(Samples.run(Samples.plan(Backend.EGL, false, APP)).containers())
                .containsExactly(Role.APP);
        assertThat(Samples.run(Samples.plan(Backend.EGL, false, Samples.app(null, List.of("x"), null)))
                        .containers())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "ErrImagePull,ImagePullFailed",
        "InvalidImageName,ImagePullFailed",
        "CreateContainerConfigError,ContainerFailed"
    })
    void aContainerThatCannotStartHasAReason(String waiting, NodeReason reason) {
        Pod pod = new PodBuilder()
                .withNewStatus()
                .addNewContainerStatus()
                .withName("app")
                .withNewState()
                .withNewWaiting("why", waiting)
                .endState()
                .endContainerStatus()
                .endStatus()
                .build();
        assertThat(reasonOf(() -> PodTrouble.check(LeanClient.serialization().clone(pod))))
                .isEqualTo(reason);
    }
}
