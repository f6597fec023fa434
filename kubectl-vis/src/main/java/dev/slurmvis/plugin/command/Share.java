package dev.slurmvis.plugin.command;

import dev.slurmvis.api.Links;
import dev.slurmvis.plugin.cluster.Json;
import dev.slurmvis.plugin.cluster.Session;
import dev.slurmvis.plugin.local.Terminal;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints a link for someone else. */
@Command(name = "share", description = "Print a view-only link, which works until this run ends.")
public final class Share extends SessionVerb {
    @Option(names = "--control", description = "Print the link that gives control. Whoever has it acts as you.")
    boolean control;

    @Option(names = "--rotate", description = "First replace both links, which drops everyone who used them.")
    boolean rotate;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "json|yaml",
            description = "The format.")
    @Nullable
    Output output;

    @Mixin
    Waiting waiting = new Waiting();

    @Override
    void run(Session found) throws IOException {
        Session session = found;
        if (rotate) {
            var annotation = Map.of(Links.ROTATE, UUID.randomUUID().toString());
            session = sessions().patch(found, Map.of("metadata", Map.of("annotations", annotation)));
            Terminal.say("The old links no longer work.");
        }
        session = waiting.until(sessions(), session, Session::hasTokens);
        String link = Open.link(sessions(), session, control ? Links.TOKEN : Links.VIEW_TOKEN);
        if (output == null) {
            Terminal.result(link);
        } else {
            output.print(Json.MAPPER.createObjectNode().put("url", link).put("control", control));
        }
    }
}
