package dev.slurmvis.e2e.faults;

import dev.slurmvis.e2e.support.Lab;

/** The one fault that rightly ends sessions: those on its node. */
final class NodeDeath {
    static final String NODE = "gpu2";
    static final Fault FAULT =
            new Fault("kill all of " + NODE, lab -> lab.host(NODE).powerOff(), NodeDeath::boot);

    private NodeDeath() {}

    /** Slurm is told what it would conclude after SlurmdTimeout. A container's boot time would tell it nothing. */
    private static void boot(Lab lab) {
        lab.setNodeState(NODE, "down reason=dead");
        lab.host(NODE).powerOn();
        lab.setNodeState(NODE, "resume");
    }
}
