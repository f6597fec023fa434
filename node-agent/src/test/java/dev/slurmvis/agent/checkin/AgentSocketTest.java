package dev.slurmvis.agent.checkin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.agent.host.ProcFs;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Timeout(60)
class AgentSocketTest {
    private final AtomicInteger served = new AtomicInteger();
    private Path path;
    private AgentSocket socket;

    @BeforeEach
    void listen(@TempDir Path folder) throws IOException {
        path = folder.resolve("socket");
        socket =
                new AgentSocket(path, new ProcFs(Path.of("/proc")), (caller, introduction) -> served.incrementAndGet());
        Thread thread = new Thread(socket);
        thread.setDaemon(true);
        thread.start();
    }

    @Test
    void itIsHealthyOnlyWhileItCanBeCalled() throws IOException {
        for (int i = 0; i < 200; i++) {
            assertThat(socket.answers()).isTrue();
        }
        Files.delete(path);
        assertThat(socket.answers()).isFalse();
    }

    @Test
    void mostOfAFloodNeverReachesTheHandler() throws IOException {
        long began = System.nanoTime();
        for (int i = 0; i < 3000; i++) {
            try (SocketChannel call = SocketChannel.open(UnixDomainSocketAddress.of(path))) {
                call.write(ByteBuffer.wrap(Frames.encode(List.of("check-in"))));
                call.read(ByteBuffer.allocate(1));
            } catch (IOException turnedAway) {
                assertThat(i).isGreaterThanOrEqualTo(256);
            }
        }
        long millis = Duration.ofNanos(System.nanoTime() - began).toMillis();
        assertThat((long) served.get()).isBetween(256L, 257 + millis / 50);
    }
}
