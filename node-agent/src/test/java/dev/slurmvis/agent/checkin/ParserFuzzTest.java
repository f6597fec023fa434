package dev.slurmvis.agent.checkin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.agent.Samples;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A check-in is the one message that any user of the node can send. */
class ParserFuzzTest {
    private static final byte[] SPECIAL = "\0\n\r:=/.-%$'\"9".getBytes(UTF_8);

    /** A few bytes changed, mostly into ones that mean something. */
    static byte[] damaged(byte[] whole, Random random) {
        byte[] bytes = whole.clone();
        for (int changes = random.nextInt(4); changes >= 0; changes--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextBoolean() ? SPECIAL[random.nextInt(SPECIAL.length)] : (byte) random.nextInt();
        }
        return bytes;
    }

    @Test
    @Timeout(60)
    void aDamagedCheckInIsRefusedOrHarmless() {
        byte[] whole = Frames.encode(List.of(
                "check-in",
                "namespace=alice",
                "name=scene",
                "uid=6f1c",
                "attempt=2",
                "restarts=0",
                "first=1",
                "passwd=alice:x:2001:2001:Alice Liddell:/home/alice:/bin/bash",
                "groups=alice:2001\nlab-a:3001"));
        Random random = new Random(11);
        int accepted = 0;
        int tries = 30_000;
        for (int i = 0; i < tries; i++) {
            CheckIn checkIn;
            try {
                checkIn = CheckIn.parse(Frames.read(new ByteArrayInputStream(damaged(whole, random))));
            } catch (IOException | IllegalArgumentException refused) {
                continue;
            }
            accepted++;
            assertThat(checkIn.namespace() + checkIn.name() + checkIn.sessionUid())
                    .matches("[-.a-z0-9]+");
            assertThat(checkIn.account().passwdFile(Samples.ALICE).split("\n"))
                    .hasSize(3)
                    .allMatch(line -> line.split(":", -1).length == 7);
            assertThat(checkIn.account().groupFile(Samples.ALICE).split("\n"))
                    .hasSize(Samples.ALICE.groups().size() + 2)
                    .allMatch(line -> line.split(":", -1).length == 4);
        }
        assertThat(accepted).isBetween(tries / 20, tries - tries / 20);
    }
}
