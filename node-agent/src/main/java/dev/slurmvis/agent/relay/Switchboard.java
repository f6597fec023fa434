package dev.slurmvis.agent.relay;

import java.io.Closeable;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds pvserver at the last step of its handshake until a client has proved itself, then joins the two. pvserver
 * always dials the relay: so it has no port of its own to guard, and no deadline for a client that comes late.
 */
final class Switchboard {
    private static final int BUFFER_BYTES = 256 << 10;

    private final Consumer<Boolean> onConnected;
    private final CompletableFuture<Greeting> greeting = new CompletableFuture<>();
    private @Nullable SocketChannel waitingServer;
    private @Nullable SocketChannel client;

    Switchboard(Consumer<Boolean> onConnected) {
        this.onConnected = onConnected;
    }

    /** Blocks until pvserver has dialled for the first time. */
    Greeting greeting() {
        return greeting.join();
    }

    void takeServer(SocketChannel server) throws IOException {
        List<Message> messages = new ArrayList<>();
        while (messages.size() < Greeting.MESSAGES) {
            Message message = Message.read(server.socket().getInputStream());
            messages.add(message);
            if (messages.size() <= Greeting.OPENING) {
                send(server, message);
            }
        }
        greeting.complete(Greeting.of(messages));
        synchronized (this) {
            hangUp(waitingServer);
            waitingServer = server;
            notifyAll();
        }
    }

    /**
     * Returns when the connection is over. The newest client wins: the one before may be a laptop that went to sleep,
     * whose line would stay up for hours.
     *
     * @param awaitsVerdict whether the client dialled, and so waits to be told that it is in
     */
    void connect(SocketChannel newcomer, boolean awaitsVerdict) throws InterruptedException {
        SocketChannel server = replaceClient(newcomer);
        if (server == null) {
            return;
        }
        try (server;
                newcomer) {
            send(server, Greeting.Verdict.WELCOME.message());
            if (awaitsVerdict) {
                send(newcomer, Greeting.Verdict.WELCOME.message());
            }
            new Thread(() -> pump(server, newcomer), "to-client").start();
            pump(newcomer, server);
        } catch (IOException e) {
            System.err.println("slurmvis: the ParaView connection broke: " + e.getMessage());
        } finally {
            leave(newcomer);
        }
    }

    /** Returns null if a still newer client came while pvserver was starting again. */
    private synchronized @Nullable SocketChannel replaceClient(SocketChannel newcomer) throws InterruptedException {
        hangUp(client);
        client = newcomer;
        notifyAll();
        while (waitingServer == null && newcomer.isOpen()) {
            wait();
        }
        if (!newcomer.isOpen()) {
            return null;
        }
        SocketChannel server = waitingServer;
        waitingServer = null;
        onConnected.accept(true);
        return server;
    }

    private synchronized void leave(SocketChannel leaver) {
        if (leaver.equals(client)) {
            client = null;
            onConnected.accept(false);
        }
    }

    private static void pump(SocketChannel from, SocketChannel to) {
        try (from;
                to) {
            // The protocol is many small questions and answers.
            to.setOption(StandardSocketOptions.TCP_NODELAY, true).setOption(StandardSocketOptions.SO_KEEPALIVE, true);
            ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER_BYTES);
            while (from.read(buffer.clear()) >= 0) {
                to.write(buffer.flip());
            }
        } catch (IOException e) {
            // Either end may go at any time, and the other direction closes both as it goes.
        }
    }

    static void send(SocketChannel to, Message message) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(message.bytes());
        if (to.write(bytes) < bytes.capacity()) {
            throw new IOException("the peer does not read");
        }
    }

    static void hangUp(@Nullable Closeable channel) {
        try (channel) {
            // Closing is all.
        } catch (IOException e) {
            System.err.println("slurmvis: " + e);
        }
    }
}
