package dev.slurmvis.agent;

import dev.slurmvis.agent.checkin.CheckIn;
import dev.slurmvis.agent.config.AgentConfig;
import dev.slurmvis.agent.config.Rendering;
import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.gpu.Gpu;
import dev.slurmvis.agent.host.HostProcess;
import dev.slurmvis.agent.state.RunRecord;
import dev.slurmvis.api.Backend;
import dev.slurmvis.api.Plan;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Valid inputs for tests to vary. */
public final class Samples {
    public static final HostProcess.Identity ALICE = new HostProcess.Identity(20199891, 2001, List.of(3001L));
    public static final Rendering NVIDIA = new Rendering("nvidia", Map.of(), List.of(), List.of(), Map.of());
    public static final AgentConfig CONFIG =
            fromJson("{\"installDir\": \"/opt\", \"srunOptions\": [\"--mpi=pmix\"]}", AgentConfig.class);
    public static final CheckIn CHECK_IN = CheckIn.parse(List.of(
            "namespace=alice",
            "name=scene",
            "uid=6f1c",
            "attempt=2",
            "restarts=0",
            "first=1",
            "passwd=alice:*:20199891:2001:Alice:/home/alice:/bin/zsh",
            "groups=alice:2001\nlab-a:3001"));

    private Samples() {}

    public static Gpu gpu(int minor, String address) {
        return new Gpu(
                "GPU-" + new UUID(0, minor),
                address,
                minor,
                "NVIDIA A40",
                false,
                false,
                0,
                minor % 2,
                List.of(minor % 2));
    }

    public static Plan.App app(String image, List<String> command, String script) {
        return new Plan.App(image, List.of(), command, List.of(), script, Map.of(), null);
    }

    public static Plan.Slurm slurm(int gpus, String type) {
        return fromJson(
                "{\"timeLimitMinutes\":60,\"nodes\":1,\"cpusPerTask\":1,\"memoryMiB\":1024,\"gpusPerNode\":%d,\"gpuType\":%s}"
                        .formatted(gpus, type == null ? null : '"' + type + '"'),
                Plan.Slurm.class);
    }

    public static Plan plan(Backend backend, boolean vnc, Plan.App app) {
        return new Plan(
                slurm(1, null),
                new Plan.Display(backend, "1920x1080", vnc),
                List.of(),
                app,
                null,
                Plan.Tasks.ONE,
                null);
    }

    public static RunRecord run(Plan plan) {
        return new RunRecord(CHECK_IN, 4712, new HostProcess(900, 5, 800, ALICE), plan, Instant.EPOCH);
    }

    public static <T> T fromJson(String json, Class<T> type) {
        return new io.fabric8.kubernetes.client.utils.KubernetesSerialization().unmarshal(json, type);
    }

    /** The reason for which the action fails. */
    public static NodeReason reasonOf(org.junit.jupiter.api.function.Executable action) {
        return org.junit.jupiter.api.Assertions.assertThrows(SessionFailure.class, action)
                .reason();
    }
}
