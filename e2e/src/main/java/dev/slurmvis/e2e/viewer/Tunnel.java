package dev.slurmvis.e2e.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slurmvis.rfb.RfbClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running ssh tunnel into the lab. */
public final class Tunnel implements AutoCloseable {
    private static final Pattern LOCAL_PORT = Pattern.compile("-L \\d+:");

    /** With these options ssh uses the lab's keys, and prints a line once it listens. */
    private static final String LAB_SSH = """
            ssh() {
              exec ssh -F "$ACCESS/ssh_config" -o BatchMode=yes -o ConnectTimeout=20 \
                -o PermitLocalCommand=yes -o 'LocalCommand=echo listening' "$@"
            }
            """;

    private final Process ssh;
    private final InetSocketAddress address;

    private Tunnel(Process ssh, InetSocketAddress address) {
        this.ssh = ssh;
        this.address = address;
    }

    /** Runs the command from a session's status. Only its local port is changed, since that one may be taken here. */
    public static Tunnel open(String command) throws IOException {
        Matcher localPort = LOCAL_PORT.matcher(command);
        if (!localPort.find()) {
            throw new IllegalArgumentException("This command forwards no port: " + command);
        }
        InetSocketAddress address = freeAddress();
        Process ssh = new ProcessBuilder("sh", "-c", LAB_SSH + localPort.replaceFirst("-L " + address.getPort() + ":"))
                .redirectErrorStream(true)
                .start();
        BufferedReader output = ssh.inputReader(UTF_8);
        var complaints = new StringBuilder();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.equals("listening")) {
                return new Tunnel(ssh, address);
            }
            complaints.append('\n').append(line);
        }
        throw new IOException(command + " failed:" + complaints);
    }

    public InetSocketAddress address() {
        return address;
    }

    public RfbClient vnc(String password) throws IOException {
        return RfbClient.connect(address, password, Duration.ofSeconds(30));
    }

    @Override
    public void close() {
        ssh.destroy();
    }

    private static InetSocketAddress freeAddress() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return (InetSocketAddress) socket.getLocalSocketAddress();
        }
    }
}
