package dev.slurmvis.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingsTest {
    @ParameterizedTest
    @CsvSource({
        "2h, 7200",
        "2h30m, 9000",
        "2H30M, 9000",
        "2h 30m, 9000",
        "90m, 5400",
        "90 min, 5400",
        "1.5h, 5400",
        "2 hours, 7200",
        "1d12h, 129600",
        "1 day, 86400",
        "45s, 45",
        "1h0m0s, 3600",
        "' 2h ', 7200",
        "2:00:00, 7200",
        "02:00:00, 7200",
        "48:00:00, 172800",
        "30:00, 1800",
        "1-12, 129600",
        "1-0:30, 88200",
        "0-00:00:30, 30"
    })
    void readsTimesAsPeopleSpellThem(String text, long seconds) {
        assertThat(Durations.parse(text)).isEqualTo(Duration.ofSeconds(seconds));
    }

    @ParameterizedTest
    @CsvSource({
        "120, bare number",
        "1.5, bare number",
        "2h30, bare number",
        "-1h, not a time",
        "500ms, not a time",
        "1:2:3:4, not a time",
        "'', not a time",
        "0m, above zero",
        "30m2h, out of order",
        "1h1h, repeats",
        "400d, longer than a year"
    })
    void saysWhatIsWrongWithATime(String text, String cause) {
        assertThatThrownBy(() -> Durations.parse(text)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"never", "Never", "off", "none", "0", "0s"})
    void aTimeoutCanBeTurnedOff(String text) {
        assertThat(Durations.parseOrNever(text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "16G, 16384",
        "16g, 16384",
        "16gb, 16384",
        "16Gi, 16384",
        "16 GiB, 16384",
        "1.5G, 1536",
        "512M, 512",
        "512m, 512",
        "1T, 1048576",
        "1500K, 2"
    })
    void readsMemoryAsPeopleSpellIt(String text, int mebibytes) {
        assertThat(MemorySizes.parseMebibytes(text)).isEqualTo(mebibytes);
    }

    @ParameterizedTest
    @CsvSource({
        "16000, bare number",
        "'1,5G', not an amount",
        "16B, not an amount",
        "0G, out of range",
        "9999999999T, out of range"
    })
    void saysWhatIsWrongWithMemory(String text, String cause) {
        assertThatThrownBy(() -> MemorySizes.parseMebibytes(text)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1920x1080", "1920X1080", "1920 x 1080", "1920×1080", "1920*1080"})
    void readsResolutionsAsPeopleSpellThem(String text) {
        assertThat(Resolution.parse(text)).hasToString("1920x1080");
    }

    @ParameterizedTest
    @CsvSource({"1080p, WIDTHxHEIGHT", "1920x1080x24, WIDTHxHEIGHT", "0x0, out of range", "99999x1080, out of range"})
    void saysWhatIsWrongWithAResolution(String text, String cause) {
        assertThatThrownBy(() -> Resolution.parse(text)).hasMessageContaining(cause);
    }

    @Property(seed = "1", tries = 300)
    void everySpellingOfATimeMeansTheSame(@ForAll @LongRange(min = 1, max = 365 * 86_400) long seconds) {
        Duration time = Duration.ofSeconds(seconds);
        assertThat(List.of(
                        Durations.format(time),
                        seconds + "s",
                        "%d:%02d:%02d".formatted(time.toHours(), time.toMinutesPart(), time.toSecondsPart()),
                        "%d-%d:%d:%d"
                                .formatted(
                                        time.toDays(), time.toHoursPart(), time.toMinutesPart(), time.toSecondsPart())))
                .allSatisfy(text -> assertThat(Durations.parse(text)).isEqualTo(time));
    }

    @Property(seed = "2", tries = 300)
    void memorySurvivesBeingWrittenAndRead(@ForAll @IntRange(min = 1, max = 1 << 30) int mebibytes) {
        assertThat(MemorySizes.parseMebibytes(MemorySizes.format(mebibytes))).isEqualTo(mebibytes);
    }

    @Property(seed = "3", tries = 2000)
    void anyOtherTextIsReadOrQuotedBack(@ForAll("typing") String text) {
        for (Function<String, ?> parser : List.<Function<String, ?>>of(Durations::parse, MemorySizes::parseMebibytes)) {
            try {
                assertThat(parser.apply(text)).isNotIn(Duration.ZERO, 0);
            } catch (IllegalArgumentException refused) {
                assertThat(refused).hasMessageStartingWith("\"" + text + "\"");
            }
        }
    }

    @Property(seed = "4", tries = 300)
    void clippingNeverSplitsACharacter(@ForAll("typing") String text, @ForAll @IntRange(max = 12) int max) {
        for (String clipped : List.of(Texts.head(text, max), Texts.tail(text, max))) {
            assertThat(clipped.codePoints().count())
                    .isEqualTo(Math.min(max, text.codePoints().count()));
            assertThat(new String(clipped.getBytes(UTF_8), UTF_8)).isEqualTo(clipped);
        }
    }

    @Provide
    Arbitrary<String> typing() {
        return Arbitraries.of("0", "1", "99999", ":", "-", ".", " ", "h", "M", "d", "s", "G", "i", "b", "\n", "😀")
                .list()
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
    }
}
