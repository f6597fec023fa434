package dev.slurmvis.agent.checkin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmvis.agent.Samples;
import dev.slurmvis.api.VisSession;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckInTest {
    private static Admission admit(long jobId, long uid, String sessionUid, int attempt, String job) {
        VisSession session = Samples.fromJson("""
            {"apiVersion": "slurmvis.dev/v1alpha1", "kind": "VisSession", "metadata": {"name": "scene", "uid": "%s"},
             "status": {"attempt": %d, "plan": {}, "job": %s}}""".formatted(sessionUid, attempt, job), VisSession.class);
        return Admission.of(Samples.CHECK_IN, jobId, uid, session);
    }

    @Property(seed = "7", tries = 300)
    void onlyTheRecordedJobOfTheRecordedUserIsServed(
            @ForAll @IntRange(min = 1, max = 2) int jobId,
            @ForAll @IntRange(max = 2) int uid,
            @ForAll @IntRange(min = 1, max = 3) int attempt,
            @ForAll boolean sameSession) {
        Admission admission = admit(jobId, uid, sameSession ? "6f1c" : "other", attempt, "{\"id\": 1, \"uid\": 2}");
        assertThat(admission)
                .isInstanceOf(
                        jobId == 1 && uid == 2 && attempt == 2 && sameSession
                                ? Admission.Serve.class
                                : Admission.Refuse.class);
    }

    @Test
    void aJobThatIsAheadOfItsRecordWaits() {
        assertThat(admit(1, 2, "6f1c", 2, "{}")).isInstanceOf(Admission.Wait.class);
        assertThat(admit(1, 2, "6f1c", 2, "{\"id\": 1}")).isInstanceOf(Admission.Wait.class);
        assertThat(admit(1, 2, "6f1c", 2, "{\"id\": 9}")).isInstanceOf(Admission.Refuse.class);
    }

    @Test
    void theJobOfAFinishedSessionIsNotServed() {
        assertThat(admit(1, 2, "6f1c", 2, "{\"id\": 1, \"uid\": 2}, \"phase\": \"Stopped\""))
                .isEqualTo(new Admission.Refuse("the session has finished"));
    }

    @Test
    void rootIsNeverServed() {
        assertThat(admit(1, 0, "6f1c", 2, "{\"id\": 1, \"uid\": 0}")).isInstanceOf(Admission.Refuse.class);
    }

    @Property(seed = "3", tries = 300)
    void framesCarryAnyText(
            @ForAll @Size(min = 1, max = 8)
                    List<
                                    @net.jqwik.api.constraints.StringLength(max = 200)
                                    @net.jqwik.api.constraints.CharRange(from = 1, to = 0x2fff) String>
                            fields)
            throws IOException {
        assertThat(Frames.read(new ByteArrayInputStream(Frames.encode(fields)))).isEqualTo(fields);
    }

    @ParameterizedTest
    @ValueSource(strings = {"00000000", "ffffffff", "00010001", "0000000261", "000000026162"})
    void oversizedAndBrokenFramesAreRefused(String hex) {
        assertThatThrownBy(() ->
                        Frames.read(new ByteArrayInputStream(HexFormat.of().parseHex(hex))))
                .isInstanceOf(IOException.class);
    }

    @Test
    void aBadFieldIsNamed() {
        assertThatThrownBy(() -> CheckIn.parse(List.of("namespace=../x"))).hasMessageContaining("namespace");
        assertThatThrownBy(() -> Account.parse("a:x:1:1::/h:/bin/sh\nroot:x:0:0::/:/bin/sh", ""))
                .hasMessageContaining("getent");
    }

    @Test
    void theContainersFilesTakeTheirIdsFromTheKernel() {
        Account account = Account.parse("alice:*:0:0:A:/home/alice:", "wheel:10\nlab-a:3001");
        assertThat(account.passwdFile(Samples.ALICE)).startsWith("alice:x:20199891:2001:A:/home/alice:/bin/sh\n");
        assertThat(account.groupFile(Samples.ALICE))
                .startsWith("group2001:x:2001:alice\nlab-a:x:3001:alice\n")
                .doesNotContain("wheel");
    }
}
