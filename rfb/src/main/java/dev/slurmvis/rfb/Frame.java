package dev.slurmvis.rfb;

import java.util.Objects;

/** A picture of the remote screen, or of a part of it. Pixels are {@code 0xRRGGBB}. */
public final class Frame {
    private final int width;
    private final int height;
    private final int[] pixels;

    Frame(int width, int height, int[] pixels) {
        this.width = width;
        this.height = height;
        this.pixels = pixels;
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public int pixel(int x, int y) {
        return pixels[Objects.checkIndex(y, height) * width + Objects.checkIndex(x, width)];
    }

    /** A copy of all pixels, row by row from the top left. */
    public int[] pixels() {
        return pixels.clone();
    }
}
