package dev.slurmvis.agent.checkin;

import dev.slurmvis.agent.host.HostProcess;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The user's entry in the node's directory service, which a container cannot ask. */
public record Account(String name, String fullName, String home, String shell, Map<Long, String> groupNames) {
    private static final Pattern PASSWD = Pattern.compile("([^:\n]+):[^:\n]*:\\d+:\\d+:([^:\n]*):(/[^:\n]*):([^:\n]*)");
    private static final Pattern GROUP = Pattern.compile("([^:]+):(\\d{1,10})");

    static Account parse(String passwd, String groups) {
        Matcher entry = PASSWD.matcher(passwd);
        if (!entry.matches()) {
            throw new IllegalArgumentException("`getent passwd` on the node does not know the job's user");
        }
        Map<Long, String> names = new TreeMap<>();
        groups.lines()
                .map(GROUP::matcher)
                .filter(Matcher::matches)
                .forEach(group -> names.putIfAbsent(Long.valueOf(group.group(2)), group.group(1)));
        return new Account(
                entry.group(1),
                entry.group(2),
                entry.group(3),
                entry.group(4).isEmpty() ? "/bin/sh" : entry.group(4),
                names);
    }

    /** A container's {@code /etc/passwd}. Its shell is the one that images have, whatever the node's is. */
    public String passwdFile(HostProcess.Identity ids) {
        return "%s:x:%d:%d:%s:%s:/bin/sh\n".formatted(name, ids.uid(), ids.gid(), fullName, home)
                + "root:x:0:0:root:/root:/bin/sh\nnobody:x:65534:65534:nobody:/nonexistent:/bin/false\n";
    }

    /** A container's {@code /etc/group}. It only names the groups; the kernel has the list. */
    public String groupFile(HostProcess.Identity ids) {
        return ids.groups().stream()
                        .map(gid -> "%s:x:%d:%s\n".formatted(groupNames.getOrDefault(gid, "group" + gid), gid, name))
                        .collect(Collectors.joining())
                + "root:x:0:\nnogroup:x:65534:\n";
    }
}
