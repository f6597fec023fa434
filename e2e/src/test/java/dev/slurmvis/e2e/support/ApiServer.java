package dev.slurmvis.e2e.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;
import org.testcontainers.k3s.K3sContainer;
import org.testcontainers.utility.DockerImageName;

/**
 * An API server with the chart installed: k3s where its image can be had, and otherwise the lab's. A test must hold on
 * both, so it may rely neither on a running operator nor on there being none.
 */
public final class ApiServer implements AutoCloseable {
    public static final Path CHART = Path.of("charts/slurmvis");
    public static final Path VALUES = Path.of("e2e/cluster/values.yaml");

    private static final String K3S = "rancher/k3s:v1.34.1-k3s1";

    private final Path kubeconfig;
    private final Runnable stop;

    /** Passes the API server to a test's constructor. */
    public static final class Resolver extends TypeBasedParameterResolver<ApiServer> {
        @Override
        public ApiServer resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(ApiServer.class, key -> choose(), ApiServer.class);
        }
    }

    private ApiServer(Path kubeconfig, Runnable stop) {
        this.kubeconfig = kubeconfig;
        this.stop = stop;
    }

    public Command kubectl() {
        return Lab.SCRIPT.with("kubectl", "--kubeconfig", kubeconfig.toString());
    }

    public Command helm() {
        return Lab.SCRIPT.with("helm", "--kubeconfig", kubeconfig.toString(), "--namespace", Lab.NAMESPACE);
    }

    /** Has the server validate and default a manifest without storing it. The output is the object as JSON. */
    public Command.Result dryRun(String yaml) {
        return kubectl().reading(yaml).run("create", "--dry-run=server", "--filename=-", "--output=json");
    }

    @Override
    public void close() {
        stop.run();
    }

    private static ApiServer choose() {
        Command docker = Command.of("timeout", "150", "docker");
        if (docker.run("image", "inspect", K3S).succeeded()
                || docker.run("pull", K3S).succeeded()) {
            System.out.println("API server: " + K3S + ", through Testcontainers");
            return startK3s();
        }
        System.out.println("API server: the lab's, since " + K3S + " cannot be pulled");
        return new ApiServer(Lab.kubeconfig(), () -> {});
    }

    private static ApiServer startK3s() {
        var k3s = new K3sContainer(DockerImageName.parse(K3S));
        k3s.start();
        var server = new ApiServer(Lab.place("ACCESS").resolve("k3s-kubeconfig"), k3s::stop);
        try {
            Files.writeString(server.kubeconfig, k3s.getKubeConfigYaml());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // The lab's values select nodes that k3s does not have, so no pod starts.
        server.kubectl().run("apply", "--filename=e2e/cluster/namespaces.yaml").output();
        server.helm()
                .run("install", "slurmvis", CHART.toString(), "--values", VALUES.toString())
                .output();
        server.kubectl()
                .run("wait", "crd", "--all", "--for=condition=Established")
                .output();
        return server;
    }
}
