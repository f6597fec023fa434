package dev.slurmvis.rfb;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;

/** The socket. Reads share one deadline, so that a server that trickles bytes cannot hold a caller for ever. */
final class Wire implements Closeable {
    private final Socket socket;
    private final Duration timeout;
    private final InputStream in;
    private final DataOutputStream out;
    private long deadline;

    Wire(Socket socket, Duration timeout) throws IOException {
        this.socket = socket;
        this.timeout = timeout;
        this.in = new BufferedInputStream(socket.getInputStream(), 1 << 16);
        this.out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        restartClock();
    }

    static Wire open(InetSocketAddress address, Duration timeout) throws IOException {
        var socket = new Socket();
        try {
            socket.setTcpNoDelay(true);
            socket.connect(address, socketMillis(timeout.toNanos()));
            return new Wire(socket, timeout);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    void restartClock() {
        deadline = System.nanoTime() + timeout.toNanos();
    }

    DataOutputStream out() {
        return out;
    }

    byte[] bytes(int length) throws IOException {
        byte[] bytes = new byte[length];
        for (int done = 0; done < length; ) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                throw new SocketTimeoutException("The VNC server did not answer within " + timeout.toMillis() + " ms");
            }
            socket.setSoTimeout(socketMillis(left));
            int count = in.read(bytes, done, length - done);
            if (count < 0) {
                throw new EOFException("The VNC server closed the connection");
            }
            done += count;
        }
        return bytes;
    }

    int u8() throws IOException {
        return Byte.toUnsignedInt(bytes(1)[0]);
    }

    int u16() throws IOException {
        return ByteBuffer.wrap(bytes(2)).getChar();
    }

    int s32() throws IOException {
        return ByteBuffer.wrap(bytes(4)).getInt();
    }

    /** Reads a length and that many bytes. */
    byte[] counted(String what, int limit) throws IOException {
        long length = Integer.toUnsignedLong(s32());
        if (length > limit) {
            throw new ProtocolException(
                    "The VNC server sent a %s of %d bytes; the limit is %d".formatted(what, length, limit));
        }
        return bytes((int) length);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    // To a socket, zero means no limit.
    private static int socketMillis(long nanos) {
        return (int) Math.max(1, Math.min(Integer.MAX_VALUE, nanos / 1_000_000));
    }
}
