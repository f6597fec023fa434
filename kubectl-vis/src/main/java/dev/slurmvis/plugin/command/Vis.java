package dev.slurmvis.plugin.command;

import dev.slurmvis.plugin.cluster.Kubectl;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The options that every command hands on to kubectl. */
@Command(
        name = "kubectl vis",
        description = "Starts and opens GPU desktops on a Slurm cluster. `kubectl get vis` lists them.",
        abbreviateSynopsis = true,
        scope = ScopeType.INHERIT)
@SuppressWarnings("NullAway.Init")
public final class Vis implements Runnable {
    @Spec
    CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the plugin's version.")
    boolean version;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "As for kubectl.")
    @Nullable
    String namespace;

    @Option(names = "--context", paramLabel = "NAME", scope = ScopeType.INHERIT, description = "As for kubectl.")
    @Nullable
    String context;

    @Option(names = "--kubeconfig", paramLabel = "FILE", scope = ScopeType.INHERIT, description = "As for kubectl.")
    @Nullable
    String kubeconfig;

    @Option(names = "--as", paramLabel = "USER", scope = ScopeType.INHERIT, description = "As for kubectl.")
    @Nullable
    String as;

    @Override
    public void run() {
        spec.commandLine().usage(System.out);
    }

    Kubectl kubectl() {
        List<String> options = new ArrayList<>();
        pass(options, "--namespace=", namespace);
        pass(options, "--context=", context);
        pass(options, "--kubeconfig=", kubeconfig);
        pass(options, "--as=", as);
        return new Kubectl(options);
    }

    private static void pass(List<String> options, String option, @Nullable String value) {
        if (value != null) {
            options.add(option + value);
        }
    }
}
