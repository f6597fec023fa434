package dev.slurmvis.e2e.viewer;

import dev.slurmvis.rfb.Frame;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Reads and saves what a viewer sees. */
public final class Pictures {
    private static final int GEAR_PIXELS = 500;

    private Pictures() {}

    /** Whether glxgears' red, green and blue gears are all there. */
    public static boolean showsGears(Frame frame) {
        int[] pixels = frame.pixels();
        return IntStream.of(16, 8, 0)
                .allMatch(channel -> Arrays.stream(pixels)
                                .filter(pixel -> isDominatedBy(pixel, channel))
                                .count()
                        >= GEAR_PIXELS);
    }

    public static void save(Frame frame, Path png) throws IOException {
        var image = new BufferedImage(frame.width(), frame.height(), BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, frame.width(), frame.height(), frame.pixels(), 0, frame.width());
        ImageIO.write(image, "png", png.toFile());
    }

    private static boolean isDominatedBy(int pixel, int channel) {
        int strength = (pixel >> channel) & 0xFF;
        int others = ((pixel >> 16) & 0xFF) + ((pixel >> 8) & 0xFF) + (pixel & 0xFF) - strength;
        return strength >= 128 && strength > 2 * others;
    }
}
