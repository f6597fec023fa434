package dev.slurmvis.agent.relay;

import dev.slurmvis.agent.host.TcpTable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** A loopback port that only the session's user gets through. Others on the node can dial it, so the kernel is asked. */
record OwnPort(ServerSocketChannel listener, TcpTable tcp, long uid) {

    static OwnPort open(TcpTable tcp, long uid) throws IOException {
        return new OwnPort(
                ServerSocketChannel.open(StandardProtocolFamily.INET)
                        .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 4096),
                tcp,
                uid);
    }

    int number() {
        return listener.socket().getLocalPort();
    }

    SocketChannel accept() throws IOException {
        while (true) {
            SocketChannel caller = listener.accept();
            if (tcp.isDialledBy(
                    (InetSocketAddress) caller.getRemoteAddress(), (InetSocketAddress) caller.getLocalAddress(), uid)) {
                return caller;
            }
            caller.close();
        }
    }
}
