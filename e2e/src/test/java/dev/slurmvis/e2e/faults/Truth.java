package dev.slurmvis.e2e.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Names;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.e2e.support.Lab;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Holds what the sessions' status says against Slurm, the nodes and the API server. */
record Truth(Lab lab) {
    private static final List<String> NODES = List.of("gpu1", "gpu2");

    /** A line for each of the tenants' processes: its job, its GPUs and its name. A gate's first has its folder's job. */
    private static final String PROCESSES = """
            for pid in $(pgrep -u alice,bob); do
              mapfile -d '' words <"/proc/$pid/cmdline" && cgroups=$(<"/proc/$pid/cgroup") || continue
              gpus=$(grep -zoP '^NVIDIA_VISIBLE_DEVICES=\\KGPU.*' "/proc/$pid/environ" | tr -d '\\0')
              if ((${#words[@]} == 0)) || [[ ${words[0]} == /pause ]]; then continue
              elif [[ $cgroups =~ /job_([0-9]+) ]]; then echo "${BASH_REMATCH[1]} ${gpus:--} ${words[0]}"
              elif [[ ${words[1]} == gate && ${words[3]} =~ /([0-9]+)- ]]; then echo "${BASH_REMATCH[1]} - gate"
              else echo "outside - ${words[0]}"; fi
            done 2>/dev/null; true""";

    List<VisSession> sessions() {
        return lab.kubernetes()
                .resources(VisSession.class)
                .inAnyNamespace()
                .list()
                .getItems();
    }

    /** These hold at every moment. */
    void assertConfinement() {
        for (String node : NODES) {
            List<String[]> processes = processes(node);
            assertThat(processes)
                    .as("processes outside any job on " + node)
                    .filteredOn(line -> line[0].equals("outside") && !line[2].contains("runc"))
                    .isEmpty();
            assertThat(processes.stream()
                            .filter(line -> !line[1].equals("-"))
                            .collect(groupingBy(line -> line[1], mapping(line -> line[0], toSet()))))
                    .as("the jobs on each GPU of " + node)
                    .allSatisfy((gpu, jobs) -> assertThat(jobs).hasSize(1));
        }
    }

    /** These hold once things have come to rest. */
    void assertAtRest() {
        List<VisSession> sessions = sessions();
        for (VisSession session : sessions) {
            SessionStatus status = session.getStatus();
            String what = session.getMetadata().getName() + " (" + status.phase() + ": " + status.message() + ")";
            assertThat(session.isMarkedForDeletion())
                    .as(what + " is being deleted")
                    .isFalse();
            assertThat(status.observedGeneration())
                    .as(what + " is behind")
                    .isEqualTo(session.getMetadata().getGeneration());
            assertThat(Users.isFinished(session) || status.phase() == Phase.Queued || "Ready".equals(status.reason()))
                    .as(what + " is at rest")
                    .isTrue();
        }
        List<VisSession> live =
                sessions.stream().filter(session -> !Users.isFinished(session)).toList();
        List<VisSession> running = live.stream()
                .filter(session -> session.getStatus().phase() == Phase.Running)
                .toList();

        assertThat(lab.login()
                        .sh("timeout 5 squeue --noheader --format '%i %T'")
                        .lines())
                .as("Slurm's jobs")
                .containsExactlyInAnyOrderElementsOf(live.stream()
                        .map(session ->
                                session.getStatus().job().id() + (running.contains(session) ? " RUNNING" : " PENDING"))
                        .toList());
        assertThat(owners(lab.kubernetes()
                        .pods()
                        .inNamespace(Lab.SESSIONS_NAMESPACE)
                        .list()
                        .getItems()))
                .as("pods")
                .containsExactlyInAnyOrderElementsOf(uids(running.stream()
                        .filter(session -> session.getStatus().nodes().get(0).pod() != null)));
        assertThat(owners(lab.kubernetes()
                        .secrets()
                        .inNamespace(Lab.SESSIONS_NAMESPACE)
                        .list()
                        .getItems()))
                .as("copies of Secrets")
                .containsExactlyInAnyOrderElementsOf(uids(live.stream()));
        assertThat(owners(Stream.of("alice", "bob")
                        .flatMap(tenant -> lab
                                .kubernetes()
                                .secrets()
                                .inNamespace(tenant)
                                .withLabel(Names.SESSION_UID)
                                .list()
                                .getItems()
                                .stream())
                        .toList()))
                .as("access Secrets")
                .containsAll(uids(live.stream()))
                .isSubsetOf(uids(sessions.stream()));
        NODES.forEach(node -> assertOnly(running, node));
    }

    boolean wasNeverLaunched(VisSession session) {
        String step = "pgrep -f '^slurmstepd: \\[" + session.getStatus().job().id() + "\\.batch' || true";
        return NODES.stream().allMatch(node -> lab.host(node).sh(step).isEmpty());
    }

    private void assertOnly(List<VisSession> running, String node) {
        Set<String> jobs = running.stream()
                .map(VisSession::getStatus)
                .filter(status -> status.nodes().get(0).name().equals(node))
                .map(status -> status.job().id().toString())
                .collect(toSet());
        assertThat(processes(node).stream().map(line -> line[0]).collect(toSet()))
                .as("jobs with processes on " + node)
                .isEqualTo(jobs);
        for (String folder : List.of("/run/slurmvis/runs", "/var/lib/slurmvis/scratch")) {
            assertThat(lab.host(node).sh("ls " + folder + " | cut -d- -f1").lines())
                    .as(folder + " on " + node)
                    .containsExactlyInAnyOrderElementsOf(jobs);
        }
    }

    private List<String[]> processes(String node) {
        return lab.host(node)
                .sh(PROCESSES)
                .lines()
                .map(line -> line.split(" ", 3))
                .toList();
    }

    private static List<String> owners(List<? extends HasMetadata> objects) {
        return objects.stream()
                .map(object -> object.getMetadata().getLabels().get(Names.SESSION_UID))
                .toList();
    }

    private static List<String> uids(Stream<VisSession> sessions) {
        return sessions.map(session -> session.getMetadata().getUid()).toList();
    }
}
