package dev.slurmvis.plugin.command;

import dev.slurmvis.api.Endpoints;
import dev.slurmvis.api.Plan;
import dev.slurmvis.plugin.Failure;
import dev.slurmvis.plugin.cluster.Session;
import dev.slurmvis.plugin.reach.GatewayPort;
import dev.slurmvis.plugin.reach.LocalPort;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The choice between the gateway and ssh. */
final class Route {
    /** The two ways. */
    enum Via {
        gateway,
        ssh
    }

    @Option(names = "--via", paramLabel = "gateway|ssh", description = "By default the gateway, if the site has one.")
    @Nullable
    Via via;

    @Mixin
    SshOptions ssh = new SshOptions();

    /** The port asks for the desktop's password on either way, since every user of this machine can reach it. */
    LocalPort desktop(Session session, String token, int port) throws IOException {
        Endpoints.Vnc vnc = session.endpoints().vnc();
        if (vnc == null) {
            throw new Failure(session.name() + " has no desktop: its display.vnc is off");
        }
        return open(session, "vnc-password", vnc.tunnel(), token, port);
    }

    LocalPort paraView(Session session, Endpoints.ParaView server, String token, int port) throws IOException {
        Plan plan = session.status().plan();
        if (plan != null && plan.paraview() != null && plan.paraview().mode() == Plan.ParaView.Mode.Reverse) {
            if (via == Via.gateway) {
                throw new Failure("a reverse connection goes by ssh only");
            }
            return ssh.parse(server.tunnel().openssh()).open(port);
        }
        return open(session, "paraview", server.tunnel(), token, port);
    }

    private LocalPort open(Session session, String purpose, Endpoints.Tunnel tunnel, String token, int port)
            throws IOException {
        return via == Via.ssh || (via == null && session.endpoints().web() == null)
                ? ssh.parse(tunnel.openssh()).open(port)
                : new GatewayPort(Open.page(session), purpose, token).open(port);
    }
}
