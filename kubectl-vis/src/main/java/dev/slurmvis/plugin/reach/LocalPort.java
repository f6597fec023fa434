package dev.slurmvis.plugin.reach;

import dev.slurmvis.plugin.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.concurrent.CompletableFuture;

/**
 * A loopback port that leads to a session.
 *
 * @param lost completes, with the reason, when it leads nowhere any more
 */
public record LocalPort(int port, CompletableFuture<String> lost, Closeable closer) implements Closeable {
    public static final String HOST = "127.0.0.1";

    /** Port 0 takes any that is free. */
    static ServerSocket listen(int port) throws IOException {
        try {
            return new ServerSocket(port, 0, loopback());
        } catch (BindException e) {
            throw new Failure(
                    "cannot listen on port " + port + " (" + e.getMessage() + "). Choose another with --port.");
        }
    }

    public InetSocketAddress address() throws IOException {
        return new InetSocketAddress(loopback(), port);
    }

    /** Always IPv4, whatever the JVM prefers, since that is what viewers are told. */
    private static InetAddress loopback() throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    }

    @Override
    public void close() throws IOException {
        closer.close();
    }
}
