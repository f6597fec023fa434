package dev.slurmvis.e2e.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slurmvis.e2e.support.Command;
import dev.slurmvis.e2e.support.Lab;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The built plugin, run through kubectl as its users run it, on a machine with no screen. */
record Plugin(Lab lab, Command command) {
    static final String SSH_CONFIG = "--ssh-config=" + System.getenv("ACCESS") + "/ssh_config";

    private static final Path FOLDER = Path.of("kubectl-vis/target/dist").toAbsolutePath();

    /** With a tenant's rights only. */
    static Plugin of(Lab lab, String tenant) {
        Plugin plugin = ofAdministrator(lab);
        return new Plugin(lab, plugin.command.with("--as", tenant, "-n", tenant));
    }

    static Plugin ofAdministrator(Lab lab, String... environment) {
        return new Plugin(
                lab,
                Command.of("env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "BROWSER")
                        .with("PATH=" + FOLDER + ":" + System.getenv("TOOLS") + "/bin:" + System.getenv("PATH"))
                        .with("KUBECONFIG=" + System.getenv("ACCESS") + "/kubeconfig")
                        .with("KUBECACHEDIR=" + System.getenv("ACCESS") + "/cache")
                        .with(environment)
                        .with("kubectl", "vis"));
    }

    Command.Result run(String... args) {
        return command.run(args);
    }

    /** Leaves it running until the end of the test. */
    Process start(String... args) throws IOException {
        Process process = new ProcessBuilder(command.with(args).words())
                .redirectError(Redirect.DISCARD)
                .start();
        lab.afterTest(process::destroy);
        return process;
    }

    /** Runs {@code connect}, and returns the address that it prints. */
    InetSocketAddress connect(String... args) throws IOException {
        String[] address =
                firstLine(new Plugin(lab, command.with("connect")).start(args)).split(":", -1);
        return new InetSocketAddress(address[0], Integer.parseInt(address[1]));
    }

    static String firstLine(Process process) {
        return CompletableFuture.supplyAsync(
                        () -> process.inputReader(UTF_8).lines().findFirst().orElseThrow())
                .orTimeout(Lab.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
    }
}
