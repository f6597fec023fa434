package dev.slurmvis.agent.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SlurmSettingsTest {
    private static final String FIT = """
        JobAcctGatherType       = jobacct_gather/cgroup
        ProctrackType           = proctrack/cgroup
        TaskPlugin              = task/cgroup,task/affinity
        TaskPluginParam         = (null type)

        Cgroup Support Configuration:
        ConstrainCores          = yes
        ConstrainDevices        = yes
        ConstrainRAMSpace       = yes
        """;

    @Test
    void aFitSiteHasNoFindings() {
        assertThat(SlurmSettings.parse(FIT).values()).hasSize(6);
        assertThat(SlurmSettings.parse(FIT).findings()).isEmpty();
    }

    @Test
    void eachFindingSaysWhatToSet() {
        assertThat(SlurmSettings.parse(FIT.replace("Devices        = yes", "Devices = no")
                                .replace("gather/cgroup", "gather/linux"))
                        .findings())
                .extracting(finding -> finding.error() + " " + finding.message().replaceFirst(",.*\\. Set", ". Set"))
                .containsExactly(
                        "true ConstrainDevices is no. Set it to yes in cgroup.conf.",
                        "false JobAcctGatherType is jobacct_gather/linux. Set it to jobacct_gather/cgroup in slurm.conf.");
    }
}
