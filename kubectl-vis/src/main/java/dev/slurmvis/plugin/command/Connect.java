package dev.slurmvis.plugin.command;

import dev.slurmvis.api.Endpoints;
import dev.slurmvis.api.Links;
import dev.slurmvis.api.Names;
import dev.slurmvis.plugin.Failure;
import dev.slurmvis.plugin.cluster.Session;
import dev.slurmvis.plugin.local.Programs;
import dev.slurmvis.plugin.local.Terminal;
import dev.slurmvis.plugin.reach.LocalPort;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Brings a session to a local port, and starts the program that goes with it. */
@Command(name = "connect", description = "Connect a native VNC viewer or ParaView, through a local port.")
public final class Connect extends SessionVerb {
    @Option(names = "--port", paramLabel = "N", description = "By default any free port; for ParaView, 11111.")
    @Nullable
    Integer port;

    @Option(names = "--viewer", paramLabel = "PROGRAM", description = "The viewer or ParaView, if not on the PATH.")
    @Nullable
    String viewer;

    @Option(names = "--no-launch", description = "Only hold the port open, until interrupted.")
    boolean noLaunch;

    @Option(names = "--desktop", description = "The desktop, of a session that also has a ParaView server.")
    boolean desktop;

    @Option(names = "--view-only", description = "Watch the desktop without touching it.")
    boolean viewOnly;

    @Mixin
    Route route = new Route();

    @Mixin
    Waiting waiting = new Waiting();

    @Override
    void run(Session found) throws IOException {
        if (port != null && (port < 0 || port > 65_535)) {
            throw new Failure("--port takes a number from 0 to 65535");
        }
        Session session = waiting.untilReachable(sessions(), found);
        Map<String, String> secrets = sessions().credentials(session);
        Endpoints.ParaView server = session.endpoints().paraview();
        if (server == null || desktop || viewOnly) {
            connectViewer(session, secrets);
        } else {
            connectParaView(session, server, secrets);
        }
    }

    private void connectViewer(Session session, Map<String, String> secrets) throws IOException {
        String token = secrets.getOrDefault(viewOnly ? Links.VIEW_TOKEN : Links.TOKEN, "");
        String password = secrets.getOrDefault(viewOnly ? Names.VIEW_PASSWORD : Names.PASSWORD, "");
        try (LocalPort local = route.desktop(session, token, Objects.requireNonNullElse(port, 0))) {
            Terminal.result(LocalPort.HOST + ":" + local.port());
            Terminal.say("The desktop is at that address. If a viewer asks, the password is " + password);
            hold(local, program("xtigervncviewer", "vncviewer").map(program -> {
                var launch = new ProcessBuilder(program, LocalPort.HOST + "::" + local.port());
                // TigerVNC reads it there, where other users cannot.
                launch.environment().put("VNC_PASSWORD", password);
                return launch;
            }));
        }
    }

    private void connectParaView(Session session, Endpoints.ParaView server, Map<String, String> secrets)
            throws IOException {
        int usual = Endpoints.ParaView.LOCAL_PORT;
        try (LocalPort local = route.paraView(
                session, server, secrets.getOrDefault(Links.TOKEN, ""), Objects.requireNonNullElse(port, usual))) {
            Path file = Programs.privateFile(
                    ".pvsc",
                    secrets.getOrDefault(Names.SERVER_FILE, "")
                            .replace("localhost:" + usual, LocalPort.HOST + ":" + local.port()));
            file.toFile().deleteOnExit();
            Terminal.result(LocalPort.HOST + ":" + local.port());
            Terminal.say("For ParaView %s, the address and the connect id are in %s".formatted(server.version(), file));
            hold(
                    local,
                    program("paraview")
                            .map(program -> new ProcessBuilder(
                                    program, "--servers-file", file.toString(), "--server", session.name())));
        }
    }

    private Optional<String> program(String... names) {
        return Optional.ofNullable(viewer)
                .or(() -> Programs.find(names).filter(found -> Programs.haveScreen()))
                .filter(found -> !noLaunch);
    }

    /** Until the program ends or, without one, until the way to the session is lost. */
    private static void hold(LocalPort local, Optional<ProcessBuilder> program) {
        if (program.isEmpty()) {
            Terminal.say("Press Ctrl+C to close the port. The session goes on.");
            throw new Failure(local.lost().join());
        }
        // It is never ended for the user: ParaView may hold a pipeline that is worth saving.
        var unused = local.lost().thenAccept(why -> Terminal.say("Disconnected: " + why));
        int code = Programs.await(Programs.start(program.get().inheritIO()));
        if (code != 0) {
            throw new Failure(program.get().command().get(0) + " exited with " + code);
        }
    }
}
