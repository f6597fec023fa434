package dev.slurmvis.agent.relay;

import static java.util.Objects.requireNonNull;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.slurmvis.agent.host.TcpTable;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.api.NodeStatus;
import java.io.EOFException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** The relay's program. What it prints goes to the job's output. */
public final class Relay {
    /** The variable that holds the connect id. */
    public static final String CONNECT_ID = "SLURMVIS_CONNECT_ID";

    private static final int FIRST_PORT = NodeStatus.FIRST_PARAVIEW_PORT;
    private static final int MAX_VISITORS = 8192;
    private static final int SPARE_DESCRIPTORS = 200;

    private final RunFolder folder;
    private final String connectId;
    private final Switchboard switchboard = new Switchboard(this::onConnected);
    private RelayReport report;

    private interface Work {
        void perform() throws IOException, InterruptedException;
    }

    private Relay(RunFolder folder, String connectId, RelayReport report) {
        this.folder = folder;
        this.connectId = connectId;
        this.report = report;
    }

    /** Takes the run's folder, the user's uid, and whether the connection is a reverse one. */
    public static void main(String[] args) throws IOException, InterruptedException {
        RunFolder folder = new RunFolder(Path.of(args[0]), Path.of("/tmp"));
        TcpTable tcp = new TcpTable(Path.of("/proc/net/tcp"));
        OwnPort forServer = OwnPort.open(tcp, Long.parseLong(args[1]));
        OwnPort forLine = Boolean.parseBoolean(args[2]) ? OwnPort.open(tcp, forServer.uid()) : null;
        ServerSocketChannel door = forLine == null ? openDoor() : forLine.listener();

        Relay relay = new Relay(
                folder,
                requireNonNull(System.getenv(CONNECT_ID)),
                new RelayReport(forServer.number(), door.socket().getLocalPort(), RelayReport.NOT_YET, false));
        relay.publish(report -> report);
        inBackground(() -> relay.takeServers(forServer));
        if (forLine == null) {
            relay.serveForward(door);
        } else {
            relay.serveReverse(forLine);
        }
    }

    private static ServerSocketChannel openDoor() throws IOException {
        for (int port = FIRST_PORT; ; port++) {
            ServerSocketChannel door = ServerSocketChannel.open(StandardProtocolFamily.INET);
            try {
                return door.bind(new InetSocketAddress(port), 4096);
            } catch (BindException taken) {
                door.close();
            }
        }
    }

    private void takeServers(OwnPort port) throws IOException {
        while (true) {
            SocketChannel server = port.accept();
            inBackground(() -> {
                try {
                    switchboard.takeServer(server);
                } catch (IOException e) {
                    server.close();
                    throw e;
                }
            });
        }
    }

    private void serveForward(ServerSocketChannel door) throws IOException {
        long descriptors =
                ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getMaxFileDescriptorCount();
        Doorman doorman = new Doorman(
                door,
                switchboard.greeting().withId(connectId),
                (int) Math.min(MAX_VISITORS, descriptors - SPARE_DESCRIPTORS),
                client -> inBackground(() -> switchboard.connect(client, true)));
        onReady();
        doorman.run();
    }

    private void serveReverse(OwnPort port) throws IOException, InterruptedException {
        Dialler dialler = new Dialler(switchboard.greeting().withId(connectId), folder.reversePort(), this::onReady);
        String lastComplaint = "";
        while (true) {
            try (SocketChannel line = port.accept()) {
                dialler.dial(line);
                switchboard.connect(line, false);
            } catch (IOException e) {
                // A tunnel with no client behind it yet takes the call and hangs up, which is not worth a word.
                if (!(e instanceof EOFException) && !e.toString().equals(lastComplaint)) {
                    lastComplaint = e.toString();
                    System.err.println("slurmvis: no reverse connection yet: " + e.getMessage());
                }
            }
        }
    }

    private void onReady() {
        publish(old -> new RelayReport(
                old.serverPort(), old.port(), switchboard.greeting().version(), old.connected()));
    }

    private void onConnected(boolean connected) {
        if (connected) {
            // Tells slurmvis-serve that this pvserver had a client, so that its end is no failure.
            write(folder.runtime().resolve("served"), "");
        }
        publish(old -> new RelayReport(old.serverPort(), old.port(), old.version(), connected));
    }

    private synchronized void publish(UnaryOperator<RelayReport> change) {
        RelayReport changed = change.apply(report);
        if (!changed.equals(report) || !changed.isReady()) {
            report = changed;
            write(folder.file(RunFolder.Report.RELAY), report.line());
        }
    }

    private static void write(Path file, String text) {
        try {
            Files.writeString(file, text);
        } catch (IOException e) {
            System.err.println("slurmvis: " + e);
        }
    }

    private static void inBackground(Work work) {
        new Thread(() -> {
                    try {
                        work.perform();
                    } catch (IOException | InterruptedException e) {
                        System.err.println("slurmvis: the ParaView relay: " + e);
                    }
                })
                .start();
    }
}
