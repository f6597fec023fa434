package dev.slurmvis.agent.host;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The node's IPv4 sockets, from the kernel's table. */
public final class TcpTable {
    private static final String ESTABLISHED = "01";
    private static final String LISTENING = "0A";

    private final Path table;

    public TcpTable(Path table) {
        this.table = table;
    }

    /** Whether this user is the one who listens on the port. */
    public boolean isListening(int port, long uid) throws IOException {
        return has(port, field -> field[3].equals(LISTENING) && Long.parseLong(field[7]) == uid);
    }

    public boolean hasClient(int port) throws IOException {
        return has(port, field -> field[3].equals(ESTABLISHED));
    }

    /** Whether the near end of a connection within this node is a socket of this user's. */
    public boolean isDialledBy(InetSocketAddress from, InetSocketAddress to, long uid) throws IOException {
        return has(
                from.getPort(),
                field -> field[1].equals(spell(from))
                        && field[2].equals(spell(to))
                        && field[3].equals(ESTABLISHED)
                        && Long.parseLong(field[7]) == uid);
    }

    private static String spell(InetSocketAddress address) {
        return "%08X:%04X"
                .formatted(
                        ByteBuffer.wrap(address.getAddress().getAddress())
                                .order(ByteOrder.nativeOrder())
                                .getInt(),
                        address.getPort());
    }

    private boolean has(int port, Predicate<String[]> wanted) throws IOException {
        String suffix = ":%04X".formatted(port);
        try (Stream<String> lines = Files.lines(table)) {
            return lines.filter(line -> line.contains(suffix))
                    .map(line -> line.strip().split(" +", -1))
                    .anyMatch(field -> field[1].endsWith(suffix) && wanted.test(field));
        }
    }
}
