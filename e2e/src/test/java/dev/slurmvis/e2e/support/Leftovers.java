package dev.slurmvis.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.NodeStatus;
import java.util.ArrayList;
import java.util.List;

/** What a session has on its node while it runs, and must not have afterwards. */
public record Leftovers(Session session, Host node, String folder, List<String> pids, Integer port) {

    public static Leftovers of(Session session) {
        return of(session, session.node());
    }

    public static Leftovers of(Session session, NodeStatus entry) {
        Host node = session.host(entry.name());
        String folder = session.folder(entry.name());
        // The gates' first processes are the only ones outside the job.
        List<String> pids = new ArrayList<>(session.pids(entry.name()));
        pids.addAll(node.run("pgrep -f '^\\S*gate gate \\S* " + folder + "$'")
                .stdout()
                .lines()
                .toList());
        assertThat(pids).hasSizeGreaterThan(2);
        return new Leftovers(session, node, folder, pids, entry.vncPort());
    }

    public void assertNoProcessOrPort() {
        assertNoProcess();
        assertNoPort();
    }

    private void assertNoProcess() {
        assertThat(node.run("ps -o pid=,args= -p " + String.join(",", pids)).stdout())
                .isEmpty();
    }

    private void assertNoPort() {
        if (port != null) {
            assertThat(node.sh("ss -Hltn sport = " + port)).isEmpty();
        }
    }

    public void assertNothing() {
        assertNoProcess();
        assertNothingAfterABoot();
    }

    /** All but the processes, whose numbers are by then other programs'. */
    public void assertNothingAfterABoot() {
        assertNoPort();
        assertThat(session.pods()).isEmpty();
        assertThat(node.run("ls -d %s /var/lib/slurmvis/scratch/$(basename %1$s)".formatted(folder))
                        .stdout())
                .isEmpty();
        assertThat(node.unusedSharedMemory())
                .as("shared memory that nobody uses")
                .isEmpty();
    }
}
