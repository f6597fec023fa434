package dev.slurmvis.e2e.tenants;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Names;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.rfb.RfbClient;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Bob has every right in his own namespace, and a shell on Alice's node. */
@LabTest
class NeighbourIT {
    private static final String SOCKET = "/run/slurmvis/agent/socket";

    @Test
    void bobGetsNothingOfAlices(Lab lab) throws IOException {
        lab.apply("""
                ---
                {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: everything, namespace: bob},
                 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin},
                 subjects: [{kind: User, name: bob}]}
                """).output();
        Session alices = lab.session("alice", "private", "slurm: {nodeList: gpu1}");
        Session bobs = lab.session("bob", "curious", "slurm: {nodeList: gpu1}");
        alices.awaitReady();
        bobs.awaitReady();
        RfbClient viewer = alices.vnc();

        heCannotBeHerOrReadHerSecrets(lab, bobs);
        heCannotCheckInForHer(lab, alices);
        heCannotReachHerDesktop(alices);
        heCannotFreezeHerDesktop(alices, viewer);
        heCannotWearOutTheAgent(lab, bobs);
        hisLinksLeadTheAgentNowhere(lab, bobs);
        noSecretIsWrittenDown(lab, alices);

        assertThat(alices.status().reason()).isEqualTo("Ready");
        assertThat(viewer.capture().width()).isEqualTo(1920);
    }

    private static void heCannotBeHerOrReadHerSecrets(Lab lab, Session bobs) {
        assertThat(lab.kubectl(
                                "--as=bob",
                                "patch",
                                "vis",
                                bobs.name(),
                                "-n",
                                "bob",
                                "--subresource=status",
                                "--type=merge",
                                "--patch={\"status\": {\"job\": {\"user\": \"alice\", \"uid\": 2001}}}")
                        .error())
                .contains("Only the operator writes");
        for (String request : List.of(
                "patch vistenant bob --type=merge --patch={\"spec\":{\"slurmUser\":\"alice\"}}",
                "get secret private-access -n alice",
                "get secrets -n slurmvis-sessions",
                "get secret slurm-jwt-key -n slurmvis")) {
            assertThat(lab.kubectl(("--as=bob " + request).split(" ")).error()).contains("Forbidden");
        }
    }

    private static void heCannotCheckInForHer(Lab lab, Session alices) {
        VisSession hers = alices.resource().require();
        String checkIn =
                ("/var/lib/slurmvis/bin/slurmvis-gate check-in 10 10 1 namespace=alice name=private uid=%s attempt=%d"
                                + " restarts=0 first=1 passwd=alice:x:2001:2001::/home/alice:/bin/sh groups=")
                        .formatted(hers.getMetadata().getUid(), hers.getStatus().attempt());
        String herTitle = "(exec -a 'slurmstepd: [%d.batch]' bash -c '%s; exit $?')".formatted(alices.jobId(), checkIn);

        assertThat(alices.host().as("bob").run(herTitle).error()).contains("not part of a Slurm job");
        assertThat(lab.login()
                        .as("bob")
                        .run("timeout 30 srun --nodelist=gpu1 " + checkIn)
                        .error())
                .contains("is not the job of the session alice/private");
    }

    private static void heCannotReachHerDesktop(Session alices) {
        Host bob = alices.host().as("bob");
        String folder = alices.folder();
        assertThat(bob.run("xdpyinfo -display " + alices.node().display()).error())
                .contains("Authorization required");
        assertThat(bob.run("echo resize 640x480 >" + folder + "/control").error())
                .contains("Permission denied");
        List<String> files =
                new ArrayList<>(List.of("/proc/" + alices.pidsOf("x11vnc").get(0) + "/environ"));
        for (String name : List.of("Xauthority", "progress.json", "record.json", "runtime/vnc-passwords")) {
            files.add(folder + "/" + name);
        }
        assertThat(bob.run("cat " + String.join(" ", files)).error().lines())
                .hasSameSizeAs(files)
                .allMatch(line -> line.endsWith("Permission denied"));
    }

    private static void heCannotFreezeHerDesktop(Session alices, RfbClient viewer) throws IOException {
        var address =
                new InetSocketAddress(alices.node().address(), alices.node().vncPort());
        String password = alices.password();
        for (String beginning : List.of("R", "RFB", "GET / HTTP/1.1\r\n", "RFB 003.", "RFB 003.008\n\2half")) {
            try (Socket stalled = new Socket(address.getAddress(), address.getPort())) {
                stalled.getOutputStream().write(beginning.getBytes(StandardCharsets.US_ASCII));
                try (RfbClient another = RfbClient.connect(address, password, Duration.ofSeconds(5))) {
                    assertThat(another.capture(0, 0, 1, 1).width()).isOne();
                }
                assertThat(viewer.capture(0, 0, 1, 1).width()).isOne();
            }
        }
    }

    private static void heCannotWearOutTheAgent(Lab lab, Session bobs) {
        Host bob = bobs.host().as("bob");
        String agents = restartsOfAgents(lab);
        assertThat(bob.run("(printf '\\177\\377\\377\\377'; head -c 100M /dev/zero) | timeout 5 socat -u - UNIX:"
                                + SOCKET)
                        .error())
                .containsPattern("Broken pipe|reset by peer");

        List<Object> writes = new CopyOnWriteArrayList<>();
        try (var watch = bobs.resource().inform(new ResourceEventHandler<VisSession>() {
            @Override
            public void onAdd(VisSession session) {}

            @Override
            public void onUpdate(VisSession before, VisSession session) {
                writes.add(session);
            }

            @Override
            public void onDelete(VisSession session, boolean unknown) {}
        })) {
            bob.sh("""
                    timeout 4 perl -MIO::Socket::UNIX -e 'push @held, IO::Socket::UNIX->new("%s") for 1 .. 900; sleep 9' &
                    timeout 4 bash -c 'for ((;;)); do echo $((++n %% 9000 + 1))x768 1<>%s/resolution; done'; wait""".formatted(SOCKET, bobs.folder()));
            assertThat(watch.isRunning()).isTrue();
        }
        assertThat(writes).hasSizeLessThan(220);
        assertThat(bobs.host()
                        .sh("curl --silent --max-time 5 http://%s:9471/healthz"
                                .formatted(bobs.node().address())))
                .isEqualTo("ok");
        assertThat(restartsOfAgents(lab)).isEqualTo(agents);
    }

    private static String restartsOfAgents(Lab lab) {
        return lab.agents().pods().stream()
                .map(pod -> pod.getStatus().getContainerStatuses().get(0).getContainerID())
                .toList()
                .toString();
    }

    private static void hisLinksLeadTheAgentNowhere(Lab lab, Session bobs) {
        Host node = bobs.host();
        String folder = bobs.folder();
        String precious = node.sh("mktemp -d");
        lab.afterTest(() -> node.sh("rm -r " + precious));
        node.sh("echo kept >" + precious + "/file");
        assertThat(node.as("bob")
                        .run("ln -sfn %s/file %s/outcome".formatted(precious, folder))
                        .error())
                .contains("Permission denied");
        node.as("bob")
                .sh("ln -s %1$s %2$s/runtime/link && ln -s %1$s /var/lib/slurmvis/scratch/$(basename %2$s)/link"
                        .formatted(precious, folder));

        bobs.edit("stopped: true");
        bobs.awaitPhase(Phase.Stopped);
        lab.eventually(
                "his folder is gone",
                () -> assertThat(node.run("test -e " + folder).succeeded()).isFalse());
        assertThat(node.sh("cat " + precious + "/file")).isEqualTo("kept");
    }

    private static void noSecretIsWrittenDown(Lab lab, Session alices) {
        String everything = lab.operator().log(-1)
                + lab.agents().log(-1)
                + lab.kubectl("get", "vis,events,pods", "--all-namespaces", "--output=yaml")
                        .output()
                + lab.kubectl(
                                "logs",
                                "-n",
                                Lab.SESSIONS_NAMESPACE,
                                alices.node().pod(),
                                "--all-containers")
                        .output()
                + lab.login()
                        .sh(
                                "ps -eww -o args; scontrol show job %1$d; sacct -j %1$d -P -o ALL; scontrol write batch_script %1$d -"
                                        .formatted(alices.jobId()))
                + alices.host().sh("ps -eww -o args")
                + alices.output();
        List<String> secrets = List.of(
                alices.password(),
                alices.secret(Names.VIEW_PASSWORD),
                lab.login().sh("base64 -w0 /etc/slurm/jwt.key"));

        assertThat(everything).contains("x11vnc", "JobId=" + alices.jobId());
        assertThat(secrets).noneMatch(everything::contains);
        assertThat(everything.matches("(?s).*eyJ[-\\w]{10,}\\.eyJ.*"))
                .as("holds a JWT")
                .isFalse();
    }
}
