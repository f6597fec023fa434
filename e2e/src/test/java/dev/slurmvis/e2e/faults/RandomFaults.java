package dev.slurmvis.e2e.faults;

import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** For {@code e2e/lab faults}. The seed fixes the faults and their lengths; what they hit depends on timing too. */
@LabTest
class RandomFaults {
    private static final int IN_A_SEQUENCE = 15;

    @Test
    @Timeout(value = 24, unit = TimeUnit.HOURS)
    void theRulesHold(Lab lab) throws IOException {
        int count = setting("FAULT_COUNT");
        Ordeal ordeal = new Ordeal(lab, setting("FAULT_SEED"));
        lab.repairAfterTest(lab.operator()::start);
        for (int done = 0; done < count; done += IN_A_SEQUENCE) {
            // The last third has a standby, so that the leader changes.
            lab.kubectl(
                            "scale",
                            "deployment/slurmvis-operator",
                            "-n",
                            Lab.NAMESPACE,
                            "--replicas=" + (3 * done < 2 * count ? 1 : 2))
                    .output();
            ordeal.endure(ordeal.draw(Math.min(IN_A_SEQUENCE, count - done)));
        }
        ordeal.conclude();
    }

    private static int setting(String variable) {
        return Integer.parseInt(Objects.requireNonNull(System.getenv(variable), "Run this with: e2e/lab faults"));
    }
}
