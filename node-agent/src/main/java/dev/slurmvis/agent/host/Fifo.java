package dev.slurmvis.agent.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Library;
import com.sun.jna.Native;
import java.io.IOException;
import java.nio.file.Path;

/** A named pipe whose reader cannot be trusted to read. Java's own files would block on it. */
public record Fifo(Path path) {
    private static final int WRITE_WITHOUT_BLOCKING = 0x1 | 0x800 | 0x80000;
    private static final Libc LIBC = Native.load("c", Libc.class);

    private interface Libc extends Library {
        int mkfifo(String path, int mode);

        int open(String path, int flags);

        long write(int fd, byte[] data, long size);

        int close(int fd);
    }

    public void create() throws IOException {
        if (LIBC.mkfifo(path.toString(), 0600) != 0) {
            throw new IOException("mkfifo " + path + ": errno " + Native.getLastError());
        }
    }

    /** Returns false if nobody is reading. */
    public boolean offer(String line) {
        int fd = LIBC.open(path.toString(), WRITE_WITHOUT_BLOCKING);
        if (fd < 0) {
            return false;
        }
        byte[] bytes = (line + "\n").getBytes(UTF_8);
        boolean written = LIBC.write(fd, bytes, bytes.length) == bytes.length;
        LIBC.close(fd);
        return written;
    }
}
