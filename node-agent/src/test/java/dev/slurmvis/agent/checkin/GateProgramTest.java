package dev.slurmvis.agent.checkin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.slurmvis.agent.host.Child;
import dev.slurmvis.agent.launch.Command;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.newsclub.net.unix.AFSocketType;
import org.newsclub.net.unix.AFUNIXDatagramSocket;
import org.newsclub.net.unix.AFUNIXSocketAddress;

/** The real C program, under AddressSanitizer, with this test in the agent's place. */
@EnabledOnOs(OS.LINUX)
@Timeout(60)
class GateProgramTest {
    @TempDir
    static Path build;

    @TempDir
    Path folder;

    private ServerSocketChannel server;
    private final List<Process> started = new ArrayList<>();

    @BeforeAll
    static void compile() throws IOException {
        Child.Result make = new Child(List.of(
                        "make",
                        "-C",
                        "src/main/c",
                        "OUT=" + build,
                        "CFLAGS=-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -DAGENT_UID='getuid()' -DAGENT_SOCKET='\""
                                + build + "/socket\"'"))
                .finish(Duration.ofSeconds(50));
        assertThat(make.exitCode()).as(make.output()).isZero();
    }

    @BeforeEach
    void listen() throws IOException {
        Files.deleteIfExists(build.resolve("socket"));
        server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(UnixDomainSocketAddress.of(build.resolve("socket")));
        Files.createDirectory(folder.resolve("runtime"));
        Files.createFile(folder.resolve("outcome"));
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
        started.forEach(Process::destroyForcibly);
    }

    private Process start(String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of(build + "/slurmvis-gate"), Stream.of(arguments))
                                .toList())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve(arguments[0] + ".log").toFile()));
        builder.environment().put("ASAN_OPTIONS", "detect_leaks=0");
        started.add(builder.start());
        return started.get(started.size() - 1);
    }

    private SocketChannel answer(String verb) throws IOException {
        SocketChannel call = server.accept();
        assertThat(Frames.read(Channels.newInputStream(call))).startsWith(verb);
        return call;
    }

    private SocketChannel accept() throws IOException {
        SocketChannel job = answer("check-in");
        send(job, List.of("accept", folder.toString()));
        assertThat(Frames.read(Channels.newInputStream(job))).containsExactly("accepted");
        return job;
    }

    private static void send(SocketChannel to, List<String> fields) throws IOException {
        to.write(ByteBuffer.wrap(Frames.encode(fields)));
    }

    private List<String> script(String text) {
        return new Command(List.of("sh", "-c", text), Map.of("WORD", "$(it's)"), folder.toString(), "no-such-wrapper")
                .toOrder("run");
    }

    private String output() throws IOException {
        return Files.readString(folder.resolve("check-in.log"), StandardCharsets.ISO_8859_1);
    }

    @Test
    void aContainersOutputAndExitCodeBecomeTheJobs() throws Exception {
        Process job = start("check-in", "30", "30", "5", "name=x");
        accept();
        start("gate", "app", folder.toString());
        send(answer("gate"), script("echo \"$WORD\"; exit 3"));

        assertThat(job.waitFor()).isEqualTo(3);
        assertThat(output()).isEqualTo("$(it's)\n");
        assertThat(folder.resolve("outcome")).hasContent("exited 3\n$(it's)");
    }

    @Test
    void everyProcessGetsSigtermAndTimeToSaveWithNoAgent() throws Exception {
        Process job = start("check-in", "30", "30", "20");
        try (SocketChannel line = accept()) {
            send(
                    line,
                    script(
                            "setsid sh -c 'trap \"sleep 0.3; echo saved; exit\" TERM; echo up; while :; do sleep 0.1; done' & wait"));
        }
        server.close();
        await().until(() -> output().contains("up"));
        job.destroy();

        assertThat(job.waitFor()).isEqualTo(143);
        assertThat(output()).contains("saved");
    }

    @Test
    void aProgramThatIgnoresSigtermIsKilledAfterTheGracePeriod() throws Exception {
        Process job = start("check-in", "30", "30", "1");
        send(accept(), script("trap '' TERM; echo $$; exec sleep 100"));
        await().until(() -> output().endsWith("\n"));
        Path program = Path.of("/proc", output().strip(), "exe");
        job.destroy();

        assertThat(job.waitFor()).isEqualTo(137);
        await().until(() -> !Files.exists(program));
    }

    @Test
    void aGateThatWasNeverReleasedGoesWithItsJob() throws Exception {
        Process job = start("check-in", "30", "30", "5");
        accept();
        Process gate = start("gate", "display", folder.toString());
        answer("gate");
        job.destroyForcibly();

        assertThat(gate.waitFor()).isEqualTo(70);
    }

    @Test
    void aRestartedAgentStartsNothingTwice() throws Exception {
        Process job = start("check-in", "30", "30", "5");
        try (SocketChannel line = accept()) {
            send(line, script("echo once; exec sleep 100"));
        }
        SocketChannel line = accept();
        send(line, script("echo twice"));
        await().until(() -> output().contains("once"));
        send(line, List.of("stop", "0", "idle"));

        assertThat(job.waitFor()).isZero();
        assertThat(output()).isEqualTo("once\nslurmvis: idle\n");
    }

    @Test
    void givesUpAtItsDeadlines() throws Exception {
        Process slow = start("check-in", "30", "1", "5");
        accept();
        server.close();
        Process alone = start("check-in", "1", "30", "5");

        assertThat(slow.waitFor()).isEqualTo(75);
        assertThat(alone.waitFor()).isEqualTo(69);
    }

    @Test
    void survivesRandomFrames() throws Exception {
        Process job = start("check-in", "30", "50", "5");
        SocketChannel line = accept();
        Random random = new Random(7);
        List<String> words = List.of("", "accept", "shell", "ready", "stop-not", "a", "e", "d", "w", "x".repeat(5000));
        for (int i = 0; i < 5000; i++) {
            line.configureBlocking(true);
            send(
                    line,
                    random.ints(1 + random.nextInt(4), 0, words.size())
                            .mapToObj(words::get)
                            .toList());
            line.configureBlocking(false);
            line.read(ByteBuffer.allocate(1000));
        }
        line.configureBlocking(true);
        send(line, List.of("stop", "9", "%n%s"));

        assertThat(job.waitFor()).as(output()).isEqualTo(9);
    }

    /** A frame that it cannot read makes it hang up and call again, so each one gets a call of its own. */
    @Test
    void survivesDamagedLaunches() throws Exception {
        start("check-in", "50", "50", "5");
        accept();
        Random random = new Random(9);
        byte[] launch = Frames.encode(List.of("run", "eA=b", "d/", "", "w/no/wrapper", "a/no/program", "aword"));
        for (int i = 0; i < 60; i++) {
            Process gate = start("gate", "vnc", folder.toString());
            try (SocketChannel call = answer("gate")) {
                call.write(ByteBuffer.wrap(ParserFuzzTest.damaged(launch, random)));
            }
            try (Selector redial = Selector.open()) {
                server.configureBlocking(false).register(redial, SelectionKey.OP_ACCEPT);
                while (gate.isAlive() && redial.select(10) == 0) {}
            }
            server.configureBlocking(true);
            if (gate.isAlive()) {
                send(answer("gate"), List.of("run", ""));
            }
            assertThat(gate.waitFor()).as(output()).isIn(70, 126, 127);
        }
        assertThat(output() + Files.readString(folder.resolve("gate.log"), StandardCharsets.ISO_8859_1))
                .doesNotContain("Sanitizer", "runtime error");
    }

    @Test
    void survivesRandomMessagesAtItsDoor() throws Exception {
        Process job = start("check-in", "30", "50", "5");
        SocketChannel line = accept();
        Random random = new Random(3);
        for (int i = 0; i < 1000; i++) {
            // Mostly of the right size. As a sidecar or with no known role, a caller cannot end the job.
            ByteBuffer message = ByteBuffer.allocate(random.nextInt(4) > 0 ? 1296 : 8 + random.nextInt(3000));
            random.nextBytes(message.array());
            message.order(ByteOrder.nativeOrder())
                    .putInt(List.of(1, 1, 2, 3, 5, -1).get(random.nextInt(6)))
                    .putInt(3 + random.nextInt(4));
            try (AFUNIXDatagramSocket door = AFUNIXDatagramSocket.newInstance(AFSocketType.SOCK_SEQPACKET)) {
                door.connect(AFUNIXSocketAddress.of(folder.resolve("runtime/job")));
                door.getChannel().write(message.clear());
            }
        }
        send(line, List.of("stop", "9", "enough"));
        assertThat(job.waitFor()).as(output()).isEqualTo(9);
    }
}
