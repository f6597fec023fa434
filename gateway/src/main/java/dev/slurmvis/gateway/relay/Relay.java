package dev.slurmvis.gateway.relay;

import dev.slurmvis.gateway.cluster.Snapshot;
import dev.slurmvis.gateway.visit.Farewell;
import dev.slurmvis.gateway.visit.Service;
import dev.slurmvis.gateway.visit.Visit;
import io.micrometer.core.instrument.Counter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Joins a socket to a port of a node. Both ends share one thread, and the node's bytes go out in the buffers that they
 * came in. Each end is read only while the other keeps up.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes its channel, and that ends the relay.
final class Relay extends ChannelInboundHandlerAdapter implements Service, Dialect.Line {
    private static final Logger LOG = LoggerFactory.getLogger(Relay.class);
    private static final int LARGEST_READ = 256 * 1024;

    private final Visit visit;
    private final Channel client;
    private final Function<Snapshot, Optional<InetSocketAddress>> target;
    private final Dialect dialect;
    private final Dialer dialer;
    private final Counter relayed;
    private final ByteBuf unread = Unpooled.buffer();
    private @Nullable CompletableFuture<SocketChannel> call;
    private @Nullable Channel node;
    private boolean closed;

    Relay(
            Visit visit,
            Function<Snapshot, Optional<InetSocketAddress>> target,
            Dialect dialect,
            Dialer dialer,
            Counter relayed) {
        this.visit = visit;
        this.client = visit.channel();
        this.target = target;
        this.dialect = dialect;
        this.dialer = dialer;
        this.relayed = relayed;
    }

    @Override
    public void start(Snapshot session) {
        InetSocketAddress address = target.apply(session).orElse(null);
        if (address == null) {
            visit.end(Farewell.NOT_READY);
            return;
        }
        call = dialer.dial(address, dialect::introduce);
        call.whenCompleteAsync(
                (socket, error) -> {
                    if (error == null) {
                        join(new NioSocketChannel(socket));
                    } else if (!(error instanceof CancellationException)) {
                        LOG.warn("Cannot reach {} at {}: {}", session.key(), address, error.getMessage());
                        visit.end(Farewell.UNREACHABLE);
                    }
                },
                client.eventLoop());
    }

    @Override
    public void receive(ByteBuf message) throws IOException {
        if (node == null) {
            throw new ProtocolException("the client spoke before its turn");
        }
        dialect.fromClient(unread.writeBytes(message), this);
        unread.discardReadBytes();
        node.flush();
        client.flush();
    }

    @Override
    public void toClient(ByteBuf bytes) {
        client.write(new BinaryWebSocketFrame(bytes), client.voidPromise());
    }

    @Override
    public void toNode(ByteBuf bytes) {
        if (node != null) {
            node.write(bytes, node.voidPromise());
        }
    }

    @Override
    public void writabilityChanged() {
        if (node != null) {
            node.config().setAutoRead(client.isWritable());
        }
    }

    @Override
    public void closed() {
        closed = true;
        if (node != null) {
            node.close();
        } else if (call != null) {
            call.cancel(true);
        }
    }

    private void join(Channel channel) {
        node = channel;
        channel.config().setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator(1024, 16 * 1024, LARGEST_READ));
        channel.pipeline().addLast(this);
        client.eventLoop().register(channel);
        if (closed) {
            channel.close();
        } else {
            dialect.begin(this);
            client.flush();
        }
    }

    // The rest is the node's end.

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        relayed.increment(bytes.readableBytes());
        toClient(bytes);
        client.flush();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        client.config().setAutoRead(context.channel().isWritable());
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        visit.end(Farewell.FINISHED);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
        visit.end(Farewell.UNREACHABLE);
    }
}
