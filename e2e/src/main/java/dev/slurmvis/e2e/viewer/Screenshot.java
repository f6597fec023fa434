package dev.slurmvis.e2e.viewer;

import dev.slurmvis.rfb.Frame;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Objects;

/** Saves the demo's screen, as soon as the gears are on it. */
public final class Screenshot {
    private Screenshot() {}

    /** Takes the tunnel command and the file to write. The password is in {@code VNC_PASSWORD}. */
    public static void main(String[] args) throws IOException {
        Instant deadline = Instant.now().plusSeconds(30);
        try (Tunnel tunnel = Tunnel.open(args[0]);
                RfbClient viewer = tunnel.vnc(Objects.requireNonNull(System.getenv("VNC_PASSWORD")))) {
            Frame frame = viewer.capture();
            while (!Pictures.showsGears(frame) && Instant.now().isBefore(deadline)) {
                frame = viewer.capture();
            }
            Pictures.save(frame, Path.of(args[1]));
            if (!Pictures.showsGears(frame)) {
                throw new IllegalStateException("No gears appeared. The screen is saved as " + args[1]);
            }
        }
    }
}
