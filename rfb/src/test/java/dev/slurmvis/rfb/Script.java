package dev.slurmvis.rfb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;

/** The bytes of one side of a conversation. */
final class Script {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private boolean hangsUp;

    static Script greeting() {
        return new Script().text("RFB 003.008\n");
    }

    static Script challenge() {
        return greeting().u8(1, 2).text("0123456789abcdef");
    }

    static Script login(int width, int height) {
        return challenge().s32(0).u16(width, height).s32(0, 0, 0, 0).counted("desk");
    }

    /** Each position has its own colour. */
    static int colourAt(int x, int y) {
        return 0x800000 | x << 8 | y;
    }

    Script pixels(int x, int y, int width, int height) {
        u8(0, 0).u16(1, x, y, width, height).s32(0);
        for (int row = y; row < y + height; row++) {
            for (int column = x; column < x + width; column++) {
                s32(Integer.reverseBytes(0xFF000000 | colourAt(column, row)));
            }
        }
        return this;
    }

    Script resize(int width, int height) {
        return u8(0, 0).u16(1, 0, 0, width, height).s32(-223);
    }

    Script clipboard(String text) {
        return u8(3, 0, 0, 0).counted(text);
    }

    Script u8(int... values) {
        for (int value : values) {
            bytes.write(value);
        }
        return this;
    }

    Script u16(int... values) {
        for (int value : values) {
            u8(value >> 8, value);
        }
        return this;
    }

    Script s32(int... values) {
        for (int value : values) {
            u16(value >> 16, value);
        }
        return this;
    }

    Script text(String text) {
        bytes.writeBytes(text.getBytes(ISO_8859_1));
        return this;
    }

    Script counted(String text) {
        return s32(text.length()).text(text);
    }

    Script hangUp() {
        hangsUp = true;
        return this;
    }

    boolean hangsUp() {
        return hangsUp;
    }

    byte[] toBytes() {
        return bytes.toByteArray();
    }
}
