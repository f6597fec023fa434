package dev.slurmvis.agent.checkin;

import dev.slurmvis.agent.host.HostProcess;
import dev.slurmvis.agent.host.ProcFs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the job that a process belongs to, from what no user can forge. */
public final class SlurmStep {
    private static final Pattern TITLE = Pattern.compile("slurmstepd: \\[(\\d{1,10})\\.");
    // Debian calls it slurmstepd-wlm, and after an upgrade the kernel adds " (deleted)".
    private static final Pattern PROGRAM = Pattern.compile(".*/slurmstepd[^/]*");
    private static final int MAX_DEPTH = 64;

    private SlurmStep() {}

    /** The job id in the title of the nearest ancestor that is root's slurmstepd. */
    public static Optional<Long> jobOf(HostProcess process, ProcFs proc) throws IOException {
        Optional<HostProcess> above = proc.find(process.parent());
        for (int depth = 0; above.isPresent() && depth < MAX_DEPTH; depth++) {
            int pid = above.get().pid();
            // The title alone is not enough: a user may start a setuid program under any name.
            if (above.get().identity().uid() == 0) {
                Matcher title = TITLE.matcher(proc.read(pid, "cmdline"));
                if (title.lookingAt()
                        && PROGRAM.matcher(Files.readSymbolicLink(proc.file(pid, "exe"))
                                        .toString())
                                .matches()) {
                    return Optional.of(Long.valueOf(title.group(1)));
                }
            }
            above = proc.find(above.get().parent());
        }
        return Optional.empty();
    }
}
