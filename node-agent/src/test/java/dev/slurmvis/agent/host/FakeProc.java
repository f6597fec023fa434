package dev.slurmvis.agent.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A /proc made of plain files. */
public record FakeProc(Path root) {
    public ProcFs fs() {
        return new ProcFs(root);
    }

    public HostProcess add(int pid, int parent, long uid, String title, String program) throws IOException {
        write(
                pid,
                "stat",
                "%d (a) b (c) S %d 0 0 0 0 4194560 0 0 0 0 0 0 0 0 20 0 1 0 777 0 0\n".formatted(pid, parent));
        write(pid, "status", "Name:\tUid:\\t0\nUid:\t%d\t0\t0\t0\nGid:\t7\t7\t7\t7\nGroups:\t9 8 \n".formatted(uid));
        write(pid, "cmdline", title + "\0");
        Files.createSymbolicLink(root.resolve(pid + "/exe"), Path.of(program));
        return fs().find(pid).orElseThrow();
    }

    public void write(int pid, String name, String text) throws IOException {
        Files.writeString(Files.createDirectories(root.resolve("" + pid)).resolve(name), text);
    }
}
