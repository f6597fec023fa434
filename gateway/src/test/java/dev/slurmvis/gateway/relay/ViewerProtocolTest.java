package dev.slurmvis.gateway.relay;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmvis.rfb.Handshake;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class ViewerProtocolTest {
    private static final HexFormat HEX = HexFormat.of();

    private static final class Recorder implements Dialect.Line {
        final List<String> client = new ArrayList<>();
        final List<String> node = new ArrayList<>();

        @Override
        public void toClient(ByteBuf bytes) {
            client.add(ByteBufUtil.hexDump(bytes));
        }

        @Override
        public void toNode(ByteBuf bytes) {
            node.add(ByteBufUtil.hexDump(bytes));
        }
    }

    @Provide
    Arbitrary<List<String>> messages() {
        return Arbitraries.of(
                        "00" + "04".repeat(19),
                        "020000020000000700000005",
                        "03010000000004000300",
                        "0401000000000061",
                        "050100030003",
                        "0600000000000003030303",
                        "06000000fffffffc03030303",
                        "fb00050002d00100" + "00".repeat(16))
                .list();
    }

    @Property(seed = "6", tries = 300)
    void howeverTheBytesAreCutAWatcherSendsNoInput(
            @ForAll("messages") List<String> sent,
            @ForAll @IntRange(min = 1, max = 40) int cut,
            @ForAll boolean control)
            throws ProtocolException {
        var line = new Recorder();
        List<String> sizes = new ArrayList<>();
        var messages = new ViewerMessages(control, (width, height) -> sizes.add(width + "x" + height));
        ByteBuf stream = Unpooled.wrappedBuffer(HEX.parseHex(String.join("", sent)));
        ByteBuf unread = Unpooled.buffer();
        while (stream.isReadable()) {
            messages.forward(unread.writeBytes(stream, Math.min(cut, stream.readableBytes())), line);
            unread.discardReadBytes();
        }
        assertThat(line.node)
                .isEqualTo(sent.stream()
                        .filter(hex -> control || hex.matches("0[023].*"))
                        .toList());
        assertThat(sizes)
                .isEqualTo(sent.stream()
                        .filter(hex -> control && hex.startsWith("fb"))
                        .map(hex -> "1280x720")
                        .toList());
    }

    @Property(seed = "6", tries = 500)
    void noiseIsRefusedOrHarmless(@ForAll byte[] noise) {
        var line = new Recorder();
        try {
            new ViewerMessages(false, (width, height) -> line.node.add("resize"))
                    .forward(Unpooled.wrappedBuffer(noise), line);
        } catch (ProtocolException refused) {
            assertThat(refused).hasMessageMatching(".*(unknown type|clipboard).*");
        }
        assertThat(line.node).allMatch(hex -> hex.matches("0[023].*"));
    }

    @Example
    void aHugeClipboardIsRefusedBeforeItIsRead() {
        for (String length : List.of("00100001", "80000000")) {
            assertThatThrownBy(() -> new ViewerMessages(true, (width, height) -> {})
                            .forward(Unpooled.wrappedBuffer(HEX.parseHex("06000000" + length)), new Recorder()))
                    .isInstanceOf(ProtocolException.class);
        }
    }

    @Example
    void anOldViewerIsAskedForThePasswordInItsOwnWay() throws ProtocolException {
        var line = new Recorder();
        var handshake = new ViewerHandshake("secret", () -> line.node.add("wrong"));

        assertThat(handshake.advance(Unpooled.copiedBuffer("RFB 003.003\n", US_ASCII), line))
                .isFalse();
        byte[] answer = Handshake.answer(HEX.parseHex(line.client.get(1)), "secret");
        assertThat(handshake.advance(Unpooled.wrappedBuffer(answer, new byte[1]), line))
                .isTrue();

        assertThat(line.client).startsWith("00000002").endsWith("00000000");
        assertThat(line.node).containsExactly("01");
    }
}
