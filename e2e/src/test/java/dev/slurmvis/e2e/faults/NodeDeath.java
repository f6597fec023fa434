package dev.slurmvis.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.e2e.support.Lab;

/** The one fault that rightly ends sessions: those on its node. */
record NodeDeath(Lab lab) {
    static final String NODE = "gpu2";
    static final Fault FAULT = new Fault("kill all of " + NODE, NODE, ":", ":");

    void begin() {
        lab.host(NODE).powerOff();
    }

    /** Slurm is told what it would conclude after SlurmdTimeout. A container's boot time would tell it nothing. */
    void end() {
        tellSlurm("state=down reason=dead");
        lab.host(NODE).powerOn();
        tellSlurm("state=resume");
    }

    private void tellSlurm(String change) {
        lab.eventually(
                "Slurm takes " + change,
                () -> assertThat(lab.login()
                                .run("scontrol update nodename=" + NODE + " " + change)
                                .stderr())
                        .matches("(?s)|.*Invalid node state.*"));
    }
}
