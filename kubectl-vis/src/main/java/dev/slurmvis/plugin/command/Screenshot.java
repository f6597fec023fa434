package dev.slurmvis.plugin.command;

import dev.slurmvis.api.Links;
import dev.slurmvis.api.Names;
import dev.slurmvis.plugin.cluster.Session;
import dev.slurmvis.plugin.local.Terminal;
import dev.slurmvis.plugin.reach.LocalPort;
import dev.slurmvis.rfb.Frame;
import dev.slurmvis.rfb.RfbClient;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Saves what the desktop shows. */
@Command(name = "screenshot", description = "Save the desktop as a PNG file.")
public final class Screenshot extends SessionVerb {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "By default NAME.png; - is standard output.")
    @Nullable
    String file;

    @Mixin
    Route route = new Route();

    @Mixin
    Waiting waiting = new Waiting();

    @Override
    void run(Session found) throws IOException {
        Session session = waiting.untilReachable(sessions(), found);
        Map<String, String> secrets = sessions().credentials(session);
        byte[] png;
        try (LocalPort local = route.desktop(session, secrets.getOrDefault(Links.VIEW_TOKEN, ""), 0);
                RfbClient viewer =
                        RfbClient.connect(local.address(), secrets.getOrDefault(Names.VIEW_PASSWORD, ""), TIMEOUT)) {
            png = encode(viewer.capture());
        }
        if ("-".equals(file)) {
            System.out.writeBytes(png);
            System.out.flush();
        } else {
            Terminal.result(Files.write(Path.of(file == null ? session.name() + ".png" : file), png)
                    .toString());
        }
    }

    private static byte[] encode(Frame frame) throws IOException {
        var image = new BufferedImage(frame.width(), frame.height(), BufferedImage.TYPE_INT_RGB);
        image.getRaster().setDataElements(0, 0, frame.width(), frame.height(), frame.pixels());
        var png = new ByteArrayOutputStream();
        ImageIO.write(image, "png", png);
        return png.toByteArray();
    }
}
