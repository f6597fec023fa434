package dev.slurmvis.rfb;

import java.util.BitSet;

/** Collects one area of the screen. A server may send it in any pieces, and may send more than was asked for. */
final class Canvas {
    private final Area area;
    private final int[] pixels;
    private final BitSet painted;

    Canvas(Area area) {
        this.area = area;
        this.pixels = new int[area.width() * area.height()];
        this.painted = new BitSet(pixels.length);
    }

    /** Takes the row that starts at the screen position {@code x, y}, as far as it lies in the area. */
    void paint(int x, int y, int[] row) {
        int from = Math.max(x, area.x());
        int length = Math.min(x + row.length, area.right()) - from;
        if (y < area.y() || y >= area.bottom() || length <= 0) {
            return;
        }
        int offset = (y - area.y()) * area.width() + from - area.x();
        for (int i = 0; i < length; i++) {
            // The fourth byte of a pixel is undefined.
            pixels[offset + i] = row[from - x + i] & 0xFFFFFF;
        }
        painted.set(offset, offset + length);
    }

    boolean isComplete() {
        return painted.nextClearBit(0) >= pixels.length;
    }

    Frame frame() {
        return new Frame(area.width(), area.height(), pixels);
    }
}
