package dev.slurmvis.plugin.command;

import dev.slurmvis.plugin.cluster.Sessions;
import dev.slurmvis.plugin.local.Terminal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Answers kubectl's shell completion: a line for each candidate, and then a directive. */
@Command(name = "__complete", hidden = true)
@SuppressWarnings("NullAway.Init")
public final class Complete extends Verb {
    private static final String NO_FILES = ":4";
    private static final String FILES = ":0";

    @Spec
    CommandSpec spec;

    /** What has been typed. The last word is the unfinished one. */
    @Parameters
    List<String> words = List.of("");

    @Override
    void run() throws IOException {
        String partial = words.get(words.size() - 1);
        List<String> done = words.subList(0, words.size() - 1);
        CommandSpec command = spec.parent();
        // Parsing sets the namespace and the context, in which names are then looked up.
        command.commandLine().getCommandSpec().parser().collectErrors(true);
        command.subcommands()
                .values()
                .forEach(sub -> sub.getCommandSpec().parser().collectErrors(true));
        List<CommandLine> parsed =
                command.commandLine().parseArgs(done.toArray(String[]::new)).asCommandLineList();
        command = parsed.get(parsed.size() - 1).getCommandSpec();
        OptionSpec option = done.isEmpty() ? null : command.optionsMap().get(done.get(done.size() - 1));
        boolean wantsValue = option != null && option.arity().min() > 0;

        Stream<String> candidates;
        if (option != null && wantsValue) {
            Iterable<String> values = option.completionCandidates();
            List<String> listed = new ArrayList<>();
            if (values != null) {
                values.forEach(listed::add);
            }
            candidates = listed.stream();
        } else if (partial.startsWith("-")) {
            candidates = command.options().stream().map(OptionSpec::longestName);
        } else if (command.userObject() instanceof Start) {
            candidates = names(Profiles.RESOURCE);
        } else if (command.userObject() instanceof SessionVerb) {
            candidates = names(Sessions.RESOURCE);
        } else {
            candidates = command.subcommands().keySet().stream().filter(name -> !name.equals(spec.name()));
        }
        candidates.filter(candidate -> candidate.startsWith(partial)).forEach(Terminal::result);
        Terminal.result(wantsValue ? FILES : NO_FILES);
    }

    private Stream<String> names(String resource) throws IOException {
        return vis.kubectl().tryRead("get", resource, "--output=name", "--request-timeout=3s").stream()
                .flatMap(String::lines)
                .map(line -> line.substring(line.indexOf('/') + 1));
    }
}
