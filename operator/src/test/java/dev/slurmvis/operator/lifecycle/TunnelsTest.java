package dev.slurmvis.operator.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Endpoints;
import java.util.List;
import org.junit.jupiter.api.Test;

class TunnelsTest {
    @Test
    void jumpHostsComeInOrderForBothClients() {
        Tunnels tunnels = new Tunnels(new Site.Ssh("login", 22, List.of("outer:2222", "inner")), "a.smith");

        assertThat(tunnels.forward(11111, "gpu1", 11112))
                .isEqualTo(
                        new Endpoints.Tunnel(
                                "ssh -J a.smith@outer:2222,a.smith@inner -N -L 11111:gpu1:11112 a.smith@login",
                                "plink -ssh -proxycmd \"plink -ssh -proxycmd \\\"plink -ssh -P 2222 -nc inner:22 a.smith@outer\\\" -nc login:22 a.smith@inner\" -N -L 11111:gpu1:11112 a.smith@login"));
    }

    @Test
    void aReverseTunnelGoesToTheNamedNode() {
        assertThat(new Tunnels(new Site.Ssh("login", 2200, List.of()), "alice").reverse("login2", 20001, 11111))
                .isEqualTo(new Endpoints.Tunnel(
                        "ssh -p 2200 -N -R 20001:localhost:11111 alice@login2",
                        "plink -ssh -P 2200 -N -R 20001:localhost:11111 alice@login2"));
    }
}
