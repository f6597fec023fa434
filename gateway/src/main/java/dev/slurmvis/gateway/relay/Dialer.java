package dev.slurmvis.gateway.relay;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Connects and logs in, which blocks, on threads of its own. The sessions' limit on sockets bounds their number. */
public final class Dialer implements AutoCloseable {
    static final Duration TIMEOUT = Duration.ofSeconds(10);

    /** What is said to the node before the client takes over. */
    interface Introduction {
        void make(Socket socket) throws IOException;
    }

    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** Cancelling the result hangs up. */
    CompletableFuture<SocketChannel> dial(InetSocketAddress target, Introduction introduction) {
        var result = new CompletableFuture<SocketChannel>();
        var call = threads.submit(() -> {
            try {
                SocketChannel channel = connect(target, introduction);
                if (!result.complete(channel)) {
                    channel.close();
                }
            } catch (IOException | RuntimeException e) {
                result.completeExceptionally(e);
            }
        });
        var unused = result.whenComplete((channel, error) -> call.cancel(result.isCancelled()));
        return result;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private static SocketChannel connect(InetSocketAddress target, Introduction introduction) throws IOException {
        SocketChannel channel = SocketChannel.open();
        try {
            channel.socket().setTcpNoDelay(true);
            // A node that loses power closes nothing.
            channel.socket().setKeepAlive(true);
            channel.socket().connect(target, (int) TIMEOUT.toMillis());
            introduction.make(channel.socket());
            return channel;
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }
}
