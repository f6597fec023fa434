package dev.slurmvis.e2e.paraview;

import dev.slurmvis.e2e.support.Lab;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;

/** Alice's home, with the tests' Python programs and a key that lets her ssh within the cluster. */
public record Home(Lab lab) {
    static final int RED = 0xff0000;
    static final List<Integer> FOUR_RANKS = List.of(RED, 0x00ff00, 0x0000ff, 0xffff00);

    public static Home prepare(Lab lab) throws IOException {
        for (String name : List.of("client.py", "render.py")) {
            byte[] program = Files.readAllBytes(Path.of("e2e/src/test/resources/paraview", name));
            lab.login().as("alice").sh("echo " + Base64.getEncoder().encodeToString(program) + " | base64 -d >" + name);
        }
        lab.login()
                .sh(
                        "install -o alice -m 600 /etc/lab/shared/ssh/alice /home/alice/.ssh/id_ed25519; install -o alice /etc/lab/shared/ssh/known_hosts /home/alice/.ssh");
        lab.afterTest(() -> lab.login().sh("cd /home/alice && rm -f .ssh/id_ed25519 *.py *.png *.vtk go"));
        return new Home(lab);
    }

    /** The colours that each cover at least a twentieth of a picture. */
    Set<Integer> colours(String picture) throws IOException {
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(
                Base64.getDecoder().decode(lab.login().sh("base64 -w0 /home/alice/" + picture))));
        int[] pixels = image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        Map<Integer, Long> counts = Arrays.stream(pixels)
                .boxed()
                .collect(Collectors.groupingBy(pixel -> pixel & 0xffffff, Collectors.counting()));
        counts.values().removeIf(count -> count < pixels.length / 20);
        return counts.keySet();
    }
}
