package dev.slurmvis.agent.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class RelayPartsTest {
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

    @Property(seed = "12", tries = 500)
    void anyBytesAreAMessageAPartOfOneOrRefused(
            @ForAll int tag, @ForAll @IntRange(min = -5, max = 300) int size, @ForAll @IntRange(max = 300) int present)
            throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(8 + present)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0, tag)
                .putInt(4, size);
        if (size < 0 || size > Message.MAX_DATA) {
            assertThatThrownBy(() -> Message.take(bytes)).isInstanceOf(IOException.class);
        } else {
            assertThat(Message.take(bytes).map(message -> message.bytes().length))
                    .isEqualTo(present < size ? Optional.empty() : Optional.of(8 + size));
        }
    }
}
