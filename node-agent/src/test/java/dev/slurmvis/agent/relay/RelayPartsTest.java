package dev.slurmvis.agent.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RelayPartsTest {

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
