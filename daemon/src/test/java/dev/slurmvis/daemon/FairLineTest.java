package dev.slurmvis.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class FairLineTest {
    @Property(seed = "11", tries = 200)
    void noSourceWaitsLongerThanOneTurnOfTheOthers(@ForAll @Size(max = 60) List<@IntRange(max = 3) Integer> crowd) {
        FairLine<Integer, Integer> line = new FairLine<>();
        for (int i = 0; i < crowd.size(); i++) {
            line.add(crowd.get(i), i);
        }
        line.add(9, -1);
        List<Integer> order = Stream.generate(line::next)
                .takeWhile(Optional::isPresent)
                .map(Optional::get)
                .toList();

        assertThat(order).hasSize(crowd.size() + 1).doesNotHaveDuplicates();
        assertThat(order.indexOf(-1)).isEqualTo(crowd.stream().distinct().count());
    }
}
