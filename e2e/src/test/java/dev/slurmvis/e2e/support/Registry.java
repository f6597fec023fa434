package dev.slurmvis.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** A site's registry, until the end of the test. Runtimes take plain HTTP only from loopback, so each host has it there. */
public final class Registry {
    public static final String ADDRESS = "localhost:15000";

    private Registry() {}

    public static void start(Lab lab) {
        Host login = lab.login();
        String folder = login.sh("mktemp -d -p /var/lib/containerd");
        lab.afterTest(() -> login.sh("rm -r " + folder));
        login.sh(
                "echo '{version: 0.1, storage: {filesystem: {rootdirectory: %s}}, http: {addr: \":15000\"}}' >%1$s/config"
                        .formatted(folder));
        login.spawn("docker-registry serve " + folder + "/config");
        for (String name : List.of("gpu1", "gpu2")) {
            lab.host(name).spawn("socat -b 262144 TCP-LISTEN:15000,bind=127.0.0.1,fork,reuseaddr TCP:login:15000");
        }
        for (String name : List.of("login", "gpu1", "gpu2")) {
            Host host = lab.host(name);
            lab.afterTest(() -> host.sh(
                    "ctr -n k8s.io images ls -q | grep ^%s/ | xargs -r ctr -n k8s.io images rm".formatted(ADDRESS)));
            lab.eventually(
                    "the registry answers",
                    () -> assertThat(host.run("curl -fs " + ADDRESS + "/v2/").succeeded())
                            .isTrue());
        }
    }
}
