package dev.slurmvis.agent.checkin;

import dev.slurmvis.agent.host.HostProcess;
import dev.slurmvis.agent.host.ProcFs;
import dev.slurmvis.daemon.Allowance;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.newsclub.net.unix.AFUNIXServerSocket;
import org.newsclub.net.unix.AFUNIXSocket;
import org.newsclub.net.unix.AFUNIXSocketAddress;
import org.newsclub.net.unix.AFUNIXSocketCredentials;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Accepts callers. Every user of the node can reach it, so it bounds what each of them may hold. */
public final class AgentSocket implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(AgentSocket.class);
    private static final int MAX_CALLS_PER_USER = 128;
    private static final int INTRODUCTION_MILLIS = 5_000;
    private static final int SEND_SECONDS = 5;
    private static final long STACK_BYTES = 256 << 10;

    private final Path path;
    private final AFUNIXServerSocket server;
    private final ProcFs proc;
    private final Handler handler;
    private final Map<Long, Share> shares = new ConcurrentHashMap<>();

    /** One user's open calls, and new ones. A caller that is turned away calls again. */
    private record Share(Semaphore calls, Allowance arrivals) {
        Share() {
            this(
                    new Semaphore(MAX_CALLS_PER_USER),
                    new Allowance(2 * MAX_CALLS_PER_USER, Duration.ofMillis(50), System.nanoTime()));
        }
    }

    /** Has a thread to itself. The connection closes when it returns. */
    public interface Handler {
        void serve(Caller caller, List<String> introduction) throws IOException;
    }

    public AgentSocket(Path path, ProcFs proc, Handler handler) throws IOException {
        this.path = path;
        this.proc = proc;
        this.handler = handler;
        Files.deleteIfExists(path);
        server = AFUNIXServerSocket.newInstance();
        // A successor may have bound the path by the time this process closes.
        server.setDeleteOnClose(false);
        server.bind(AFUNIXSocketAddress.of(path), 512);
        Files.setAttribute(path, "unix:mode", 0666);
    }

    @Override
    public void run() {
        while (!server.isClosed()) {
            try {
                admit(server.accept());
            } catch (IOException e) {
                LOG.warn("Cannot accept a caller: {}", e.toString());
            }
        }
    }

    /** Whether a job that called now would be heard: the socket is at its path, and its calls are taken. */
    public boolean answers() {
        try (AFUNIXSocket call = AFUNIXSocket.newInstance()) {
            call.connect(AFUNIXSocketAddress.of(path), INTRODUCTION_MILLIS);
            call.setSoTimeout(INTRODUCTION_MILLIS);
            InputStream reply = call.getInputStream();
            // An empty message, on which the other end hangs up.
            call.getOutputStream().write(new byte[Integer.BYTES]);
            return reply.read() < 0;
        } catch (IOException e) {
            LOG.warn("The agent's own socket does not answer: {}", e.toString());
            return false;
        }
    }

    private void admit(AFUNIXSocket socket) throws IOException {
        AFUNIXSocketCredentials peer = socket.getPeerCredentials();
        Share share = shares.computeIfAbsent(peer.getUid(), uid -> new Share());
        Semaphore calls = share.calls();
        if (!share.arrivals().take(System.nanoTime()).isZero() || !calls.tryAcquire()) {
            socket.close();
            return;
        }
        Runnable call = () -> {
            try (socket) {
                serve(socket, peer);
            } catch (IOException | UncheckedIOException e) {
                LOG.debug("The call of pid {} ended: {}", peer.getPid(), e.toString());
            } finally {
                calls.release();
            }
        };
        Thread thread = new Thread(null, call, "caller-" + peer.getPid(), STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
    }

    private void serve(AFUNIXSocket socket, AFUNIXSocketCredentials peer) throws IOException {
        socket.setSoTimeout(INTRODUCTION_MILLIS);
        List<String> introduction = Frames.read(socket.getInputStream());
        socket.setSoTimeout(0);
        // The pid is the one that connected; by now it may be another user's.
        HostProcess process = proc.find((int) peer.getPid())
                .filter(found -> found.identity().uid() == peer.getUid())
                .orElseThrow(() -> new IOException("the caller has gone"));
        handler.serve(new Connection(socket, process), introduction);
    }

    private record Connection(AFUNIXSocket socket, HostProcess process) implements Caller {
        @Override
        public synchronized void send(List<String> fields) throws IOException {
            // A frozen caller with a full buffer would hold the sender for good. It calls again when it thaws.
            CompletableFuture<Void> sent = new CompletableFuture<>();
            var unused = sent.orTimeout(SEND_SECONDS, TimeUnit.SECONDS).exceptionally(late -> {
                hangUp();
                return null;
            });
            try {
                socket.getOutputStream().write(Frames.encode(fields));
            } finally {
                sent.complete(null);
            }
        }

        @Override
        public List<String> receive() throws IOException {
            return Frames.read(socket.getInputStream());
        }

        @Override
        public void hangUp() {
            try {
                socket.close();
            } catch (IOException e) {
                LOG.debug("Cannot hang up on pid {}: {}", process.pid(), e.toString());
            }
        }
    }
}
