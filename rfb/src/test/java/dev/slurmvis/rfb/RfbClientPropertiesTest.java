package dev.slurmvis.rfb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class RfbClientPropertiesTest {
    private static final int SIDE = 12;

    @Property(tries = 100, seed = "1")
    void anyAreaIsAssembledFromTilesInAnyOrder(
            @ForAll @IntRange(max = 5) int x,
            @ForAll @IntRange(max = 5) int y,
            @ForAll @IntRange(min = 1, max = 7) int width,
            @ForAll @IntRange(min = 1, max = 7) int height,
            @ForAll @IntRange(min = 1, max = SIDE) int tile,
            @ForAll Random random)
            throws IOException {
        List<Area> tiles = new ArrayList<>();
        for (int top = 0; top < SIDE; top += tile) {
            for (int left = 0; left < SIDE; left += tile) {
                tiles.add(new Area(left, top, Math.min(tile, SIDE - left), Math.min(tile, SIDE - top)));
            }
        }
        Collections.shuffle(tiles, random);
        Script script = Script.login(SIDE, SIDE);
        tiles.forEach(area -> script.pixels(area.x(), area.y(), area.width(), area.height()));

        try (var server = new ScriptedServer(script);
                var client = server.connect()) {
            Frame frame = client.capture(x, y, width, height);

            for (int i = 0; i < width * height; i++) {
                assertThat(frame.pixel(i % width, i / width)).isEqualTo(Script.colourAt(x + i % width, y + i / width));
            }
        }
    }

    @Property(tries = 200, seed = "2")
    void noiseEndsInAnIoException(@ForAll @Size(max = 64) List<@IntRange(max = 4) Integer> noise) throws IOException {
        Script script = Script.login(SIDE, SIDE);
        noise.forEach(script::u8);

        try (var server = new ScriptedServer(script.hangUp());
                var client = server.connect()) {
            assertThatThrownBy(client::capture).isInstanceOf(IOException.class);
        }
    }
}
