package dev.slurmvis.operator.slurm;

import static dev.slurmvis.api.Texts.quotedForShell;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The batch script. It only checks in with the node's agent, which hands it the app later, so it holds nothing that a
 * user typed but the session's name.
 *
 * @param installDir where the agent puts the gate on each node
 * @param path the job's {@code PATH}, on which {@code srun} and {@code getent} must be
 */
public record JobScript(
        String installDir, String path, int agentDeadlineSeconds, int startDeadlineSeconds, int gracePeriodSeconds) {
    public static final int NO_AGENT = 69;
    public static final int AGENT_REFUSED = 70;
    public static final int START_DEADLINE = 75;

    /** Takes the gate's path, whether this is the first node, and then the check-in's arguments. */
    private static final String CHECK_IN = """
            gate=$1 first=$2 patience=$3
            shift 2
            until [ -x "$gate" ]; do
              if [ "$patience" -le 0 ]; then
                echo "slurmvis: $gate is missing on $(uname -n): no node agent has been installed there" >&2
                exit 69
              fi
              patience=$((patience - 1))
              sleep 1
            done
            exec "$gate" check-in "$@" "restarts=${SLURM_RESTART_COUNT:-0}" "first=$first" \\
              "passwd=$(getent passwd "$(id -u)")" "groups=$(getent group $(id -G) | cut -d: -f1,3)"
            """;

    /** When another node's check-in fails, the whole job ends: the first node would wait for it in vain. */
    private static final String OTHER_NODES = """
            { srun --overlap --whole --kill-on-bad-exit --nodes=%1$d --ntasks=%1$d --ntasks-per-node=1 \\
                --exclude="$SLURMD_NODENAME" /bin/sh -c "$check_in" check-in "$gate" 0 "$@" || kill $$; } &
            """;

    public String render(JobMark mark, int nodes) {
        String arguments = Stream.of(
                        agentDeadlineSeconds,
                        startDeadlineSeconds,
                        gracePeriodSeconds,
                        "namespace=" + mark.namespace(),
                        "name=" + mark.session(),
                        "uid=" + mark.sessionUid(),
                        "attempt=" + mark.attempt())
                .map(word -> quotedForShell(word.toString()))
                .collect(Collectors.joining(" "));
        return "#!/bin/sh\n"
                + "gate=" + quotedForShell(installDir + "/bin/slurmvis-gate") + "\n"
                + "check_in=" + quotedForShell(CHECK_IN) + "\n"
                + "set -- " + arguments + "\n"
                + (nodes > 1 ? OTHER_NODES.formatted(nodes - 1) : "")
                + "set -- \"$gate\" 1 \"$@\"\n"
                + "eval \"$check_in\"\n";
    }
}
