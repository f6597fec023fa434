package dev.slurmvis.e2e.faults;

import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** One fixed sequence. {@link RandomFaults} has the rest. */
@LabTest
class FaultsIT {
    @Test
    void theRulesHoldThroughAFaultOfEachPart(Lab lab) throws IOException {
        Ordeal ordeal = new Ordeal(lab, 1);
        ordeal.endure(Stream.of(
                        "lose slurmrestd's replies",
                        "kill agent on gpu1",
                        "kill operator on login",
                        "kill containerd on gpu1",
                        "kill slurmd on gpu1",
                        "freeze all of gpu1",
                        "kill kubelet on gpu1",
                        "cut off all of gpu2",
                        "kill slurmctld on login",
                        "kill kube-apiserver on login")
                .map(Fault::named)
                .toList());
        ordeal.conclude();
    }
}
