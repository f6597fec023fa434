package dev.slurmvis.e2e.paraview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Endpoints;
import dev.slurmvis.api.Names;
import dev.slurmvis.api.Phase;
import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Inside;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Leftovers;
import dev.slurmvis.e2e.support.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A real pvpython client, through real tunnels, against pvserver under real MPI. */
@LabTest
class ServerIT {
    private static final String FOUR_RANKS = "slurm: {nodes: 2, tasksPerNode: 2, gpusPerNode: 2, memory: 2G}\n";

    /** Alice's own machine is a software desktop on gpu2: the client needs a screen, too. */
    private record Laptop(Inside shell, Session server) {
        static Laptop of(Lab lab, Session server) {
            return new Laptop(
                    Inside.of(lab.session(
                            "alice",
                            "laptop",
                            "slurm: {nodeList: gpu2, gpusPerNode: 0}\ndisplay: {vnc: false}\n" + Inside.IN_JOB)),
                    server);
        }

        void openTunnel() {
            assertThat(shell.sh(server.status().endpoints().paraview().tunnel().openssh()
                            + " -f -o ExitOnForwardFailure=yes >/dev/null 2>&1; echo $?"))
                    .isEqualTo("0");
        }

        String client(String direction, String rest) {
            return "pvpython --connect-id=%s client.py %s 11111 %s"
                    .formatted(server.secret(Names.CONNECT_ID), direction, rest);
        }

        void assertDraws(Home home, String direction, String picture) throws IOException {
            assertThat(shell.sh(client(direction, picture))).contains("ranks 4", "remote True");
            assertThat(home.colours(picture)).containsAll(Home.FOUR_RANKS);
        }
    }

    @Test
    void forward(Lab lab) throws IOException {
        Home home = Home.prepare(lab);
        Session server = lab.example("alice", "paraview-server.yaml").awaitReady();
        Laptop laptop = Laptop.of(lab, server);
        Endpoints.ParaView endpoint = server.status().endpoints().paraview();
        assertThat(endpoint.version()).isEqualTo("5.13");
        assertThat(server.secret(Names.SERVER_FILE))
                .contains("cs://localhost:11111", '"' + server.secret(Names.CONNECT_ID) + '"');
        assertThat(lab.kubectl("get", "vis", "-n", "alice", server.name()).output())
                .contains(endpoint.address());
        List<String[]> table = server.output()
                .lines()
                .limit(5)
                .map(line -> line.split(" +", -1))
                .toList();
        assertThat(table.get(0)).containsExactly("RANK", "NODE", "CORES", "GPU", "NIC");
        assertThat(table.subList(1, 5).stream().map(row -> row[3]).distinct()).hasSize(4);

        assertThat(server.host().sh("grep -z yield_when_idle /proc/$(pgrep -o pvserver)/environ"))
                .startsWith("OMPI_MCA_mpi_yield_when_idle=1");

        laptop.openTunnel();
        laptop.assertDraws(home, "forward", "first.png");

        // She comes back, and stays connected while Bob tries his luck and everything of ours restarts.
        laptop.shell().sh(laptop.client("forward", "second.png go") + " >client.log 2>&1 &");
        lab.eventually(
                "she is in",
                () -> assertThat(laptop.shell().sh("cat client.log")).contains("ranks 4"));
        assertBobStaysOut(lab, server);
        lab.agents().restart();
        lab.operator().restart();
        laptop.shell().sh("touch go");
        lab.eventually(
                "she has her picture",
                () -> assertThat(laptop.shell().sh("cat client.log")).contains("remote True"));
        assertThat(home.colours("second.png")).containsAll(Home.FOUR_RANKS);

        List<Leftovers> nodes = server.status().nodes().stream()
                .map(node -> Leftovers.of(server, node))
                .toList();
        lab.login().as("alice").sh("scancel " + server.jobId());
        lab.eventually("nothing is left on either node", () -> nodes.forEach(Leftovers::assertNothing));
        assertThat(lab.host("gpu1").run("pgrep -a 'pvserver|Xorg'").stdout()
                        + lab.host("gpu2").run("pgrep -a pvserver").stdout())
                .isEmpty();
    }

    private static void assertBobStaysOut(Lab lab, Session server) {
        Host node = server.host();
        int port = server.node().paraviewPort();
        assertThat(node.as("bob").sh("ps axeww")).doesNotContain(server.secret(Names.CONNECT_ID));
        assertThat(node.sh("ss -Hltnp | grep pvserver | grep -E ':(11111|%d) ' || true".formatted(port)))
                .isEmpty();
        // Of all its failures, ParaView is silent only about a wrong id.
        String tries =
                "timeout 60 pvpython %s -c 'from paraview.simple import *; print(\"in\" if Connect(\"%s\", %d, timeout=5) else \"out\")' 2>&1";
        assertThat(lab.login()
                        .as("bob")
                        .sh(tries.formatted("--connect-id=7", server.node().host(), port)))
                .isEqualTo("out");
        assertThat(node.as("bob").sh(tries.formatted("", "localhost", port))).isEqualTo("out");
        // The port that pvserver dials shows in ps. The relay hangs up on him there.
        String inner = node.as("bob").sh("ps -C pvserver -o args= | grep -oP -m1 'server-port=\\K\\d+'");
        assertThat(node.as("bob")
                        .run("timeout 5 cat </dev/tcp/127.0.0.1/" + inner)
                        .exitCode())
                .isZero();
    }

    @Test
    @Tag(Lab.SLOW)
    void reverse(Lab lab) throws IOException {
        Home home = Home.prepare(lab);
        Session server = lab.session(
                        "alice",
                        "reverse",
                        FOUR_RANKS + "paraview: {server: {connection: reverse, reverse: {host: login}}}")
                .awaitReady();
        Instant ready = Instant.now();
        int port = server.status().endpoints().paraview().port();
        assertThat(server.secret(Names.SERVER_FILE)).contains("csrc://localhost:11111");

        // Bob gets to her port first. He is never called, and an edit moves her out of his way.
        Host bob = lab.login().as("bob");
        String squatter = bob.sh(
                "rm -f heard; setsid socat -u TCP-LISTEN:%d,bind=127.0.0.1 CREATE:heard >/dev/null 2>&1 & echo $!"
                        .formatted(port));
        lab.afterTest(() -> bob.run("kill " + squatter));
        Laptop laptop = Laptop.of(lab, server);
        // pvserver on its own gives up after a minute.
        lab.eventually(
                "she is late",
                Duration.ofMinutes(2),
                () -> assertThat(Instant.now()).isAfter(ready.plusSeconds(65)));
        assertThat(bob.run("ls heard").succeeded()).isFalse();
        server.edit("paraview: {server: {reverse: {port: %d}}}".formatted(port + 1));
        server.await("the new port", status -> status.endpoints().paraview().port() == port + 1);

        laptop.openTunnel();
        laptop.assertDraws(home, "reverse", "first.png");
        laptop.assertDraws(home, "reverse", "second.png");
        assertThat(server.status().attempt()).isEqualTo(1);
    }

    @Test
    @Tag(Lab.SLOW)
    void aServerFromAnImageIsReadyOnlyOnceItListensAndEndsWhenIdle(Lab lab) throws IOException {
        Home home = Home.prepare(lab);
        String hosts = Files.readString(Path.of("e2e/host/Dockerfile"));
        String stage = hosts.substring(hosts.indexOf("FROM ${BASE} AS paraview"), hosts.indexOf("FROM ${APPS}"));
        lab.loadImage("gpu1", "slurmvis-lab/paraview:lab", "ARG BASE\n" + stage);
        lab.login()
                .as("alice")
                .sh(
                        "printf '#!/bin/sh\\nuntil [ -e go ]; do sleep 0.1; done; exec pvserver \"$@\"\\n' >slow.py; chmod +x slow.py");
        Session server = lab.session("alice", "image", """
                slurm: {nodeList: gpu1, tasksPerNode: 2, gpusPerNode: 2, memory: 2G}
                app: {image: 'slurmvis-lab/paraview:lab'}
                paraview: {server: {}, executable: ./slow.py}""");
        Laptop laptop = Laptop.of(lab, server);
        lab.eventually(
                "both ranks wait",
                () -> assertThat(lab.host("gpu1")
                                .run("pgrep -fc '^/bin/sh ./slow.py'")
                                .stdout()
                                .strip())
                        .isEqualTo("2"));
        assertThat(server.status().phase()).isEqualTo(Phase.Starting);

        laptop.shell().sh("touch go");
        server.awaitReady();
        laptop.openTunnel();
        laptop.shell().sh("rm go; " + laptop.client("forward", "image.png go") + " >client.log 2>&1 &");
        lab.eventually(
                "she is in",
                () -> assertThat(laptop.shell().sh("cat client.log")).contains("ranks 2"));
        server.edit("idleTimeout: 2s");
        Instant edited = Instant.now();
        lab.eventually("the timeout has passed", () -> assertThat(Instant.now()).isAfter(edited.plusSeconds(6)));
        assertThat(server.status().phase()).isEqualTo(Phase.Running);

        laptop.shell().sh("touch go");
        server.awaitReason("IdleTimeout");
        assertThat(home.colours("image.png")).containsAll(Home.FOUR_RANKS.subList(0, 2));
    }

    @Test
    void whatKeepsAServerFromStartingIsNamed(Lab lab) {
        Session noSsh = lab.session(
                "bob",
                "no-ssh",
                "{slurm: {nodeList: gpu1}, paraview: {server: {connection: Reverse, reverse: {host: login}}}}");
        Session noProgram = lab.session(
                "bob", "no-program", "{slurm: {nodeList: gpu1}, paraview: {server: {}, executable: absent}}");
        lab.gpus("gpu2").failInit(9);
        Session badNode = lab.session("alice", "bad-node", "{slurm: {nodes: 2}, paraview: {server: {}}}");

        assertThat(badNode.awaitReason("DriverMissing").message()).startsWith("On gpu2: ");
        noSsh.await(
                "the cause",
                status -> status.phase() == Phase.Failed && status.message().contains("needs ssh from gpu1 to login"));
        noProgram.await(
                "the cause",
                status -> status.phase() == Phase.Failed && status.message().contains("absent: not found"));
    }
}
