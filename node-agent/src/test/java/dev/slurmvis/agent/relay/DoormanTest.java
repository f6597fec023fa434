package dev.slurmvis.agent.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DoormanTest {
    private static final Greeting SERVER = new Greeting(
            IntStream.range(0, Greeting.OPENING)
                    .mapToObj(i -> Message.ofInt(i, i))
                    .toList(),
            "5.13",
            "123456789",
            "opengl2");
    private static final int CAPACITY = 40;

    private final BlockingQueue<SocketChannel> admitted = new LinkedBlockingQueue<>();
    private final List<Socket> sockets = new ArrayList<>();
    private ServerSocketChannel listener;

    @BeforeEach
    void open() throws IOException {
        listener = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 500);
        Doorman doorman = new Doorman(listener, SERVER, CAPACITY, admitted::add);
        var unused = Executors.newSingleThreadExecutor(work -> {
                    Thread thread = new Thread(work);
                    thread.setDaemon(true);
                    return thread;
                })
                .submit(() -> {
                    doorman.run();
                    return null;
                });
    }

    @AfterEach
    void close() {
        sockets.forEach(Switchboard::hangUp);
        Switchboard.hangUp(listener);
    }

    private Socket dial() throws IOException {
        sockets.add(
                new Socket(InetAddress.getLoopbackAddress(), listener.socket().getLocalPort()));
        return sockets.get(sockets.size() - 1);
    }

    private Socket greet(Greeting client) throws IOException {
        Socket socket = dial();
        for (Message message : client.opening()) {
            socket.getOutputStream().write(message.bytes());
            assertThat(Message.read(socket.getInputStream())).isEqualTo(message);
        }
        for (Message message : client.identity()) {
            socket.getOutputStream().write(message.bytes());
        }
        return socket;
    }

    @Test
    void saysWhyItTurnsAClientAway() throws IOException {
        assertThat(Message.read(greet(SERVER.withId("")).getInputStream()))
                .isEqualTo(Greeting.Verdict.OTHER_ID.message());
        assertThat(Message.read(greet(SERVER.withId("12345678")).getInputStream()))
                .isEqualTo(Greeting.Verdict.OTHER_ID.message());
        assertThat(Message.read(greet(new Greeting(SERVER.opening(), "6.0", SERVER.connectId(), "opengl2"))
                        .getInputStream()))
                .isEqualTo(Greeting.Verdict.OTHER_VERSION.message());
        assertThat(admitted).isEmpty();
    }

    @Test
    void guessesInParallelAreNoFasterThanAHundredASecond() throws IOException {
        long start = System.nanoTime();
        for (int guess = 1; guess <= 31; guess++) {
            greet(SERVER.withId("" + guess));
        }
        for (Socket socket : sockets) {
            Message.read(socket.getInputStream());
        }
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(300));
    }

    @Test
    void theOwnerGetsInPastSilenceNoiseAndGuesses() throws Exception {
        Random random = new Random(5);
        for (int i = 0; i < 3 * CAPACITY; i++) {
            byte[] noise = new byte[random.nextInt(3) * random.nextInt(300)];
            random.nextBytes(noise);
            dial().getOutputStream().write(noise);
        }
        for (int guess = 1; guess <= CAPACITY / 4; guess++) {
            greet(SERVER.withId("" + guess));
        }
        int port = greet(SERVER).getLocalPort();

        assertThat(admitted.take().socket().getPort()).isEqualTo(port);
        assertThat(admitted).isEmpty();
    }
}
