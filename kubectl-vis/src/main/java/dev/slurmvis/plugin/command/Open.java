package dev.slurmvis.plugin.command;

import dev.slurmvis.api.Endpoints;
import dev.slurmvis.api.Links;
import dev.slurmvis.plugin.Failure;
import dev.slurmvis.plugin.cluster.Session;
import dev.slurmvis.plugin.cluster.Sessions;
import dev.slurmvis.plugin.local.Browser;
import dev.slurmvis.plugin.local.Terminal;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Opens a session's page. */
@Command(name = "open", description = "Open a session in the browser. The page waits if the job is still queued.")
public final class Open extends SessionVerb {
    @Option(names = "--print", description = "Print the link instead. Whoever has it acts as you.")
    boolean print;

    @Mixin
    Waiting waiting = new Waiting();

    @Override
    void run(Session found) throws IOException {
        Session session = waiting.until(sessions(), found, Session::hasTokens);
        if (print) {
            Terminal.result(link(sessions(), session, Links.TOKEN));
        } else {
            show(sessions(), session);
        }
    }

    static void show(Sessions sessions, Session session) throws IOException {
        String link = link(sessions, session, Links.TOKEN);
        if (Browser.open(link)) {
            Terminal.say("Opening " + page(session) + " in your browser. `kubectl vis open --print` gives the link.");
        } else {
            Terminal.say("Open this link in a browser. Whoever has it acts as you.");
            Terminal.result(link);
        }
    }

    static String link(Sessions sessions, Session session, String key) throws IOException {
        return Links.link(page(session), sessions.credentials(session).getOrDefault(key, ""));
    }

    static String page(Session session) {
        Endpoints.Web web = session.endpoints().web();
        if (web == null) {
            throw new Failure("this site has no gateway. `kubectl vis connect` reaches the session by ssh.");
        }
        if (!web.url().matches("https?://[-A-Za-z0-9.:/]+")) {
            throw new Failure("the session's status holds no web address, but this: " + web.url());
        }
        return web.url();
    }
}
