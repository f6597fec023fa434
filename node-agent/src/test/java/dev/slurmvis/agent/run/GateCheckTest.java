package dev.slurmvis.agent.run;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GateCheckTest {
    private static String mountInfo(String points) {
        return Stream.of(points.split(" "))
                .map(point -> "31 30 0:5 /var/lib/x " + point + " rw,relatime - ext4 /dev/vda rw\n")
                .collect(Collectors.joining());
    }

    @Test
    void mountsBesideTheGatesPathDoNotMatter() {
        assertThatNoException()
                .isThrownBy(() -> GateCheck.require(mountInfo(
                        "/ /proc /dev /dev/shm /dev/nvidia0 /var/tmp /dev/slurmvis /dev/slurmvis\\040x /run")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/ /dev /dev /dev/slurmvis",
                "/ /dev /dev/slurmvis /dev/slurmvis",
                "/ /dev /dev/slurmvis /dev/slurmvis/slurmvis-gate",
                "/ /tmp /tmp/dev /tmp/dev/slurmvis",
                "/ /dev/slurmvis"
            })
    void anythingElseOnItIsRefused(String points) {
        assertThatThrownBy(() -> GateCheck.require(mountInfo(points))).hasMessageContaining("symbolic link");
    }
}
