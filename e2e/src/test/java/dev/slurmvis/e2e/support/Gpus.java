package dev.slurmvis.e2e.support;

import dev.slurmvis.api.NodeStatus.Gpu;
import java.util.List;
import java.util.regex.Pattern;

/** The simulated GPUs of one node, and their faults. A fault lasts until the end of the test. */
public final class Gpus {
    private static final String TABLE = "/etc/lab/nvml/gpus";
    private static final Pattern ROW =
            Pattern.compile("gpu minor=(\\d+) uuid=(\\S+) pci=(\\S+) numa=(\\d+) .* model=(.*)");

    private final Host node;
    private final Cleanup cleanup;

    Gpus(Host node, Cleanup cleanup) {
        this.node = node;
        this.cleanup = cleanup;
    }

    /** All of them, in NVML's order. */
    public List<Gpu> all() {
        return ROW.matcher(node.sh("cat " + TABLE))
                .results()
                .map(row -> new Gpu(
                        row.group(2),
                        row.group(3),
                        Integer.parseInt(row.group(1)),
                        row.group(5),
                        Integer.valueOf(row.group(4))))
                .toList();
    }

    public Gpu withMinor(int minor) {
        return all().stream().filter(gpu -> gpu.minor() == minor).findAny().orElseThrow();
    }

    /** Makes nvmlInit return an error. */
    public void failInit(int error) {
        edit("^init ", "error", error);
    }

    /** Sets error, mode, mig or processes on one GPU. The table explains the values. */
    public void set(int minor, String field, int value) {
        edit("^gpu minor=" + minor + " ", field, value);
    }

    public void setOnAll(String field, int value) {
        edit("^gpu ", field, value);
    }

    private void edit(String rows, String field, int value) {
        String backup = node.sh("backup=$(mktemp) && cp -p " + TABLE + " $backup && echo $backup");
        cleanup.repair(() -> node.sh("mv " + backup + " " + TABLE));
        node.sh("grep -q '%s.*%s=' %s".formatted(rows, field, TABLE));
        node.sh("sed -i -E '/%s/s/ %s=[^ ]+/ %2$s=%d/' %s".formatted(rows, field, value, TABLE));
    }
}
