package dev.slurmvis.agent.config;

import java.nio.file.Path;
import java.util.List;

/** What the chart tells the agent. values.yaml describes each setting. */
public record AgentConfig(
        String logLevel,
        int statusPort,
        String installDir,
        String scratchDir,
        int firstVncPort,
        List<String> srunOptions,
        int warnBeforeEndSeconds,
        PodSettings pods,
        Rendering rendering) {

    /** Fixed, because the gate has its socket's path compiled in. */
    public static final Path STATE = Path.of("/run/slurmvis");

    public static final Path SOCKET = STATE.resolve("agent/socket");

    public static final Path TASKS = STATE.resolve("tasks");

    /** Where the agent installs the programs that jobs and containers run. */
    public Path programs() {
        return Path.of(installDir, "bin");
    }
}
