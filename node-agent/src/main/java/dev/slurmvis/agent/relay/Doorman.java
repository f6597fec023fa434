package dev.slurmvis.agent.relay;

import dev.slurmvis.daemon.FairLine;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes forward connections, which anyone on the cluster can make. A silent caller costs a small buffer. Ids are
 * checked a hundred a second in all, right or wrong, so a day of guessing covers 0.4 % of them.
 */
final class Doorman {
    private static final long CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final ServerSocketChannel listener;
    private final Greeting expected;
    private final int capacity;
    private final Consumer<SocketChannel> admit;
    private final Selector selector = Selector.open();
    private final FairLine<InetAddress, Visitor> everyone = new FairLine<>();
    private final FairLine<InetAddress, Visitor> greeting = new FairLine<>();
    private final FairLine<InetAddress, Visitor> waiting = new FairLine<>();

    private static final class Visitor {
        final SocketChannel channel;
        final InetAddress source;
        final ByteBuffer unread = ByteBuffer.allocate(Message.HEADER + Message.MAX_DATA);
        final List<Message> said = new ArrayList<>();

        Visitor(SocketChannel channel) {
            this.channel = channel;
            InetAddress address = channel.socket().getInetAddress();
            // A user of this node can pick any of sixteen million loopback addresses.
            source = address.isLoopbackAddress() ? InetAddress.getLoopbackAddress() : address;
        }
    }

    /** {@code admit} gets a blocking channel whose client awaits its verdict, and must not block. */
    Doorman(ServerSocketChannel listener, Greeting expected, int capacity, Consumer<SocketChannel> admit)
            throws IOException {
        this.listener = listener;
        this.expected = expected;
        this.capacity = capacity;
        this.admit = admit;
    }

    void run() throws IOException {
        listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
        long nextCheck = System.nanoTime();
        while (listener.isOpen()) {
            selector.select(
                    this::onReady,
                    waiting.size() == 0
                            ? 0
                            : Math.max(1, TimeUnit.NANOSECONDS.toMillis(nextCheck - System.nanoTime())));
            if (waiting.size() > 0 && System.nanoTime() - nextCheck >= 0) {
                nextCheck = System.nanoTime() + CHECK_NANOS;
                waiting.next().ifPresent(this::check);
            }
        }
    }

    private void onReady(SelectionKey key) {
        Visitor visitor = (Visitor) key.attachment();
        try {
            if (visitor == null) {
                accept();
            } else {
                listen(visitor);
            }
        } catch (IOException e) {
            dismiss(visitor == null ? leastDeserving() : visitor);
        }
    }

    private void accept() throws IOException {
        SocketChannel channel = listener.accept();
        if (channel == null) {
            return;
        }
        if (everyone.size() >= capacity) {
            dismiss(leastDeserving());
        }
        Visitor visitor = new Visitor(channel);
        everyone.add(visitor.source, visitor);
        greeting.add(visitor.source, visitor);
        channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, visitor);
    }

    /** From the address that holds most places; one that has yet to speak, if those are many. */
    private @Nullable Visitor leastDeserving() {
        return (greeting.size() > waiting.size() ? greeting : everyone)
                .greediest()
                .orElse(null);
    }

    private void listen(Visitor visitor) throws IOException {
        if (visitor.channel.read(visitor.unread) < 0 || visitor.said.size() == Greeting.MESSAGES) {
            throw new EOFException();
        }
        visitor.unread.flip();
        while (visitor.said.size() < Greeting.MESSAGES) {
            Message message = Message.take(visitor.unread).orElse(null);
            if (message == null) {
                visitor.unread.compact();
                return;
            }
            if (visitor.said.size() < Greeting.OPENING) {
                Switchboard.send(visitor.channel, expected.opening().get(visitor.said.size()));
            }
            visitor.said.add(message);
        }
        visitor.unread.clear();
        greeting.remove(visitor.source, visitor);
        waiting.add(visitor.source, visitor);
    }

    private void check(Visitor visitor) {
        try {
            Greeting.Verdict verdict = expected.judge(Greeting.of(visitor.said));
            if (verdict == Greeting.Verdict.WELCOME) {
                everyone.remove(visitor.source, visitor);
                visitor.channel.keyFor(selector).cancel();
                visitor.channel.configureBlocking(true);
                admit.accept(visitor.channel);
                return;
            }
            Switchboard.send(visitor.channel, verdict.message());
        } catch (IOException e) {
            // Not a ParaView client, or one that has gone: dismissed like any other.
        }
        dismiss(visitor);
    }

    private void dismiss(@Nullable Visitor visitor) {
        if (visitor != null) {
            List.of(everyone, greeting, waiting).forEach(line -> line.remove(visitor.source, visitor));
            Switchboard.hangUp(visitor.channel);
        }
    }
}
