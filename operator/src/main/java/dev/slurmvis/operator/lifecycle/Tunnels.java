package dev.slurmvis.operator.lifecycle;

import dev.slurmvis.api.Endpoints;
import dev.slurmvis.api.TenantSpec;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Writes the ssh commands of one user. Hosts and users hold nothing that a shell reads: the schemas see to that.
 *
 * @param user the name for ssh, on the login node and on each jump host
 */
record Tunnels(Site.Ssh site, String user) {
    private static final int SSH_PORT = 22;

    static Tunnels of(Draft draft, String slurmUser) {
        TenantSpec tenant = draft.seen.tenant();
        return new Tunnels(draft.site.ssh(), tenant != null && tenant.sshUser() != null ? tenant.sshUser() : slurmUser);
    }

    /** Logs in to a host, by the way that the tunnels take. */
    String login(String host) {
        return openssh() + user + "@" + host;
    }

    /** Brings a node's port to the user's machine. */
    Endpoints.Tunnel forward(int localPort, String node, int port) {
        return to(site.loginHost().isEmpty() ? node : site.loginHost(), "-L %d:%s:%d".formatted(localPort, node, port));
    }

    /** Brings a port of the user's machine to one login node. */
    Endpoints.Tunnel reverse(String loginNode, int port, int localPort) {
        return to(loginNode, "-R %d:localhost:%d".formatted(port, localPort));
    }

    private Endpoints.Tunnel to(String host, String forwarding) {
        String end = "-N " + forwarding + " " + user + "@" + host;
        return new Endpoints.Tunnel(openssh() + end, plink(site.jumpHosts(), host, site.port()) + end);
    }

    private String openssh() {
        String jumps = site.jumpHosts().stream().map(jump -> user + "@" + jump).collect(Collectors.joining(","));
        return "ssh " + port("-p", site.port()) + (jumps.isEmpty() ? "" : "-J " + jumps + " ");
    }

    /** plink has no -J. Each hop is another plink, which the one after it runs as its proxy. */
    private String plink(List<String> jumps, String host, int port) {
        String start = "plink -ssh " + port("-P", port);
        if (jumps.isEmpty()) {
            return start;
        }
        String[] last = jumps.get(jumps.size() - 1).split(":", -1);
        String proxy = plink(
                        jumps.subList(0, jumps.size() - 1),
                        last[0],
                        last.length > 1 ? Integer.parseInt(last[1]) : SSH_PORT)
                + "-nc " + host + ":" + port + " " + user + "@" + last[0];
        return start + "-proxycmd \"" + proxy.replace("\"", "\\\"") + "\" ";
    }

    private static String port(String option, int port) {
        return port == SSH_PORT ? "" : option + " " + port + " ";
    }
}
