package dev.slurmvis.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class AllowanceTest {
    @Property(seed = "5", tries = 300)
    void givesItsBurstAndThenOneInEachInterval(@ForAll long start, @ForAll List<@IntRange(max = 30) Integer> pauses) {
        Allowance allowance = new Allowance(5, Duration.ofNanos(10), start);
        long now = start;
        int given = 0;
        for (int pause : pauses) {
            now += pause;
            given += allowance.take(now).isZero() ? 1 : 0;
        }
        assertThat((long) given).isBetween((long) Math.min(5, pauses.size()), 5 + (now - start) / 10);

        long wait = allowance.take(now).toNanos();
        assertThat(wait == 0 || allowance.take(now + wait).isZero()).isTrue();
    }

    @Example
    void bookingsAreSpacedOnceTheBurstIsSpent() {
        Allowance allowance = new Allowance(3, Duration.ofNanos(10), 0);

        assertThat(Stream.generate(() -> allowance.book(1000).toNanos()).limit(6))
                .containsExactly(0L, 0L, 0L, 10L, 20L, 30L);
    }
}
