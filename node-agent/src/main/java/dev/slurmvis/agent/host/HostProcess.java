package dev.slurmvis.agent.host;

import java.util.List;
import java.util.stream.Stream;

/** A process as the kernel describes it. The start time tells it from a later one with the same pid. */
public record HostProcess(int pid, long startTime, int parent, Identity identity) {

    /** Real ids. The groups are sorted, and include the primary one. */
    public record Identity(long uid, long gid, List<Long> groups) {
        public Identity {
            groups = Stream.concat(Stream.of(gid), groups.stream())
                    .distinct()
                    .sorted()
                    .toList();
        }
    }

    public boolean isSame(HostProcess other) {
        return pid == other.pid && startTime == other.startTime;
    }
}
