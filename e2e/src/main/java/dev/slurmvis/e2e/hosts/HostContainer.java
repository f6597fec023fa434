package dev.slurmvis.e2e.hosts;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.Bind;
import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.Volume;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.utility.DockerImageName;

/** One host of the lab: a container that may run containers and manage cgroups of its own. */
final class HostContainer extends GenericContainer<HostContainer> {
    /** The name of the network, and the prefix of the containers' and volumes' names. */
    private static final String LAB = "slurmvis-lab";

    // Docker's "privileged" fails on a machine that lacks SYS_RESOURCE, as sandboxes do. Docker 20.10 does not know the
    // other three, which SYS_ADMIN includes.
    private static final Capability[] CAPABILITIES = EnumSet.complementOf(EnumSet.of(
                    Capability.ALL,
                    Capability.SYS_RESOURCE,
                    Capability.BPF,
                    Capability.PERFMON,
                    Capability.CHECKPOINT_RESTORE))
            .toArray(Capability[]::new);

    HostContainer(String name, String address, Path tools) {
        super(DockerImageName.parse(LAB + "/host:lab"));
        // Testcontainers removes all but reusable containers when the JVM exits.
        withReuse(true);
        withNetworkMode(LAB);
        withEnv("LAB_PATIENCE", System.getenv("LAB_PATIENCE"));
        withCreateContainerCmdModifier(command -> configure(command, name, address, tools));
        waitingFor(Wait.forLogMessage(".* has booted\\n", 1).withStartupTimeout(Duration.ofMinutes(2)));
    }

    private static void configure(CreateContainerCmd command, String name, String address, Path tools) {
        command.withName(LAB + "-" + name)
                .withHostName(name)
                .withIpv4Address(address)
                // An overlay file system cannot be stacked on the container's own.
                .withVolumes(new Volume("/var/lib/containerd"), new Volume("/var/lib/kubelet"));
        Objects.requireNonNull(command.getHostConfig())
                .withInit(true)
                .withCapAdd(CAPABILITIES)
                .withSecurityOpts(List.of("seccomp=unconfined", "apparmor=unconfined", "label=disable"))
                .withDeviceCgroupRules(List.of("a *:* rwm"))
                .withCgroupnsMode("private")
                .withShmSize(1L << 30)
                .withTmpFs(Map.of("/run", "exec,dev,mode=755"))
                .withBinds(
                        Bind.parse(LAB + "-home:/home"),
                        Bind.parse(LAB + "-keys:/etc/lab/shared"),
                        Bind.parse(tools + ":/opt/tools:ro"));
    }
}
