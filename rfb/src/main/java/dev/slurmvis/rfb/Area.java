package dev.slurmvis.rfb;

/** A rectangle of the screen. */
record Area(int x, int y, int width, int height) {
    int right() {
        return x + width;
    }

    int bottom() {
        return y + height;
    }

    boolean contains(Area other) {
        return other.x >= x
                && other.y >= y
                && other.width >= 0
                && other.height >= 0
                && other.width <= right() - other.x
                && other.height <= bottom() - other.y;
    }
}
