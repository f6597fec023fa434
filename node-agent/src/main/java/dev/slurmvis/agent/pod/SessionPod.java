package dev.slurmvis.agent.pod;

import static java.util.Objects.requireNonNull;

import dev.slurmvis.agent.checkin.CheckIn;
import dev.slurmvis.agent.config.AgentConfig;
import dev.slurmvis.agent.config.PodSettings;
import dev.slurmvis.agent.gpu.Allocation;
import dev.slurmvis.agent.host.HostProcess;
import dev.slurmvis.agent.host.Programs;
import dev.slurmvis.agent.launch.Commands;
import dev.slurmvis.agent.relay.Relay;
import dev.slurmvis.agent.state.Role;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.agent.state.RunRecord;
import dev.slurmvis.api.Names;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the pod of a run. Of all that the user wrote, only the image's name goes into it. */
public record SessionPod(RunRecord run, RunFolder folder, Allocation gpus, PodSettings site, Path programs) {
    public static final String PASSWORD = "SLURMVIS_PASSWORD";
    static final String CHECK_IN = Names.GROUP + "/check-in";

    /** Only the gate's first process stays under this; the runtime needs the room to start it. */
    private static final Quantity GATE_MEMORY = new Quantity("64Mi");

    private record HostPath(String volume, Path onHost, String type, String inPod, boolean readOnly) {}

    /** {@code strictGroups} says that the node's runtime can ignore an image's {@code /etc/group}. */
    public Pod build(String node, boolean strictGroups) {
        CheckIn checkIn = run.checkIn();
        HostProcess.Identity user = run.process().identity();
        return new PodBuilder()
                .withNewMetadata()
                .withName(run.podName(node))
                .withNamespace(site.namespace())
                .withLabels(Names.labels(checkIn.namespace(), checkIn.name(), checkIn.sessionUid()))
                .addToAnnotations(CHECK_IN, mark(run.process()))
                .addToAnnotations(Names.GROUP + "/job", Long.toString(run.jobId()))
                .addToAnnotations("cluster-autoscaler.kubernetes.io/safe-to-evict", "false")
                .endMetadata()
                .withNewSpec()
                .withNodeName(node)
                .withRuntimeClassName(
                        gpus.gpus().isEmpty() || site.runtimeClassName().isEmpty() ? null : site.runtimeClassName())
                .withPriorityClassName(site.priorityClassName())
                .addNewToleration()
                .withOperator("Exists")
                .endToleration()
                .withRestartPolicy("Never")
                .withTerminationGracePeriodSeconds(site.gracePeriodSeconds() + 5L)
                .withHostNetwork(true)
                .withHostIPC(true)
                .withDnsPolicy("Default")
                .withAutomountServiceAccountToken(false)
                .withEnableServiceLinks(false)
                .withImagePullSecrets(pullSecrets())
                .withNewSecurityContext()
                .withRunAsUser(user.uid())
                .withRunAsGroup(user.gid())
                .withRunAsNonRoot(true)
                .withSupplementalGroups(user.groups())
                .withSupplementalGroupsPolicy(strictGroups ? "Strict" : null)
                .withNewSeccompProfile()
                .withType("RuntimeDefault")
                .endSeccompProfile()
                .endSecurityContext()
                .withVolumes(run.containers().stream()
                        .flatMap(role -> hostPaths(role).stream())
                        .map(SessionPod::volume)
                        .distinct()
                        .toList())
                .withContainers(run.containers().stream().map(this::container).toList())
                .endSpec()
                .build();
    }

    static String mark(HostProcess checkIn) {
        return checkIn.pid() + "@" + checkIn.startTime();
    }

    private Container container(Role role) {
        return new ContainerBuilder()
                .withName(role.container())
                .withImage(image(role))
                .withImagePullPolicy(role == Role.APP ? site.appPullPolicy() : site.desktopPullPolicy())
                .withCommand(
                        Commands.PROGRAMS_IN_POD.resolve(Programs.GATE).toString(),
                        "gate",
                        role.container(),
                        folder.path().toString())
                // The runtime enters this folder as root, which a root-squashed home would refuse.
                .withWorkingDir("/")
                .withEnv(environment(role))
                .withVolumeMounts(
                        hostPaths(role).stream().map(SessionPod::mount).toList())
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .withNewResources()
                .addToRequests("memory", new Quantity("0"))
                .addToLimits("memory", GATE_MEMORY)
                .endResources()
                .withNewSecurityContext()
                .withAllowPrivilegeEscalation(false)
                .withNewCapabilities()
                .withDrop("ALL")
                .endCapabilities()
                .endSecurityContext()
                .build();
    }

    private @Nullable String image(Role role) {
        return switch (role) {
            case DISPLAY, VNC -> site.desktopImage();
            case RELAY -> site.relayImage();
            case APP -> run.plan().app().image();
        };
    }

    private List<String> devices(Role role) {
        return role.isSidecar() ? List.of() : gpus.deviceIds();
    }

    private List<EnvVar> environment(Role role) {
        // Always set, because CUDA images say "all".
        String visible = devices(role).isEmpty() ? "void" : String.join(",", devices(role));
        List<EnvVar> env = new ArrayList<>(List.of(
                new EnvVar("NVIDIA_VISIBLE_DEVICES", visible, null),
                new EnvVar("NVIDIA_DRIVER_CAPABILITIES", "graphics,display,utility,compute,video", null)));
        if (role == Role.VNC) {
            env.add(secret(PASSWORD, Names.PASSWORD));
            env.add(secret("SLURMVIS_VIEW_PASSWORD", Names.VIEW_PASSWORD));
        }
        if (role == Role.RELAY) {
            env.add(secret(Relay.CONNECT_ID, Names.CONNECT_ID));
        }
        return env;
    }

    private EnvVar secret(String name, String key) {
        return new EnvVarBuilder()
                .withName(name)
                .withNewValueFrom()
                .withNewSecretKeyRef(key, Names.podSecret(run.checkIn().sessionUid()), false)
                .endValueFrom()
                .build();
    }

    private List<LocalObjectReference> pullSecrets() {
        Stream<String> own = IntStream.range(
                        0, run.plan().app().imagePullSecrets().size())
                .mapToObj(i -> Names.pullSecret(run.checkIn().sessionUid(), i));
        return Stream.concat(site.desktopPullSecrets().stream(), own)
                .map(LocalObjectReference::new)
                .toList();
    }

    private List<HostPath> hostPaths(Role role) {
        Path socket = requireNonNull(AgentConfig.SOCKET.getParent());
        List<HostPath> paths = new ArrayList<>(List.of(
                new HostPath("programs", programs, "Directory", Commands.PROGRAMS_IN_POD.toString(), true),
                new HostPath("agent", socket, "Directory", socket.toString(), true),
                new HostPath("run", folder.path(), "Directory", folder.path().toString(), false),
                new HostPath("tmp", folder.scratch(), "Directory", "/tmp", false),
                new HostPath("passwd", folder.passwd(), "File", "/etc/passwd", true),
                new HostPath("group", folder.group(), "File", "/etc/group", true),
                // Java, Go and others size themselves by the limit that they find there, which is only the gate's.
                new HostPath("no-cgroups", folder.empty(), "Directory", "/sys/fs/cgroup", true)));
        // A hardened NVIDIA runtime ignores the variable, and reads the device list from these mounts instead.
        devices(role)
                .forEach(id -> paths.add(new HostPath(
                        "null", Path.of("/dev/null"), "CharDevice", "/var/run/nvidia-container-devices/" + id, true)));
        List<String> shared = Stream.concat(site.mounts().stream(), site.readOnlyMounts().stream())
                .distinct()
                .toList();
        for (int i = 0; role == Role.APP && i < shared.size(); i++) {
            String path = shared.get(i);
            paths.add(new HostPath(
                    "site-" + i,
                    Path.of(path),
                    "Directory",
                    path,
                    site.readOnlyMounts().contains(path)));
        }
        return paths;
    }

    private static Volume volume(HostPath path) {
        return new VolumeBuilder()
                .withName(path.volume())
                .withNewHostPath(path.onHost().toString(), path.type())
                .build();
    }

    private static VolumeMount mount(HostPath path) {
        return new VolumeMountBuilder()
                .withName(path.volume())
                .withMountPath(path.inPod())
                .withReadOnly(path.readOnly())
                // autofs mounts a home only when it is first used, which may be after the container has started.
                .withMountPropagation(path.volume().startsWith("site-") ? "HostToContainer" : null)
                .build();
    }
}
