package dev.slurmvis.plugin.local;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Opens a link. Other users can read a command line, so the browser is given a private file that leads there. */
public final class Browser {
    private Browser() {}

    /** Returns false if this machine has no browser to open. */
    public static boolean open(String link) throws IOException {
        Optional<List<String>> opener = opener();
        if (opener.isEmpty()) {
            return false;
        }
        List<String> command = new ArrayList<>(opener.get());
        command.add(Programs.privateFile(".html", redirect(link)).toUri().toString());
        new ProcessBuilder(command)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
        return true;
    }

    static String redirect(String link) {
        String escaped = link.replace("&", "&amp;").replace("\"", "&quot;").replace("<", "&lt;");
        return "<!doctype html><title>slurmvis</title><meta http-equiv=\"refresh\" content=\"0;url=" + escaped + "\">";
    }

    private static Optional<List<String>> opener() {
        String chosen = System.getenv("BROWSER");
        if (chosen != null && !chosen.isBlank()) {
            return Optional.of(List.of(chosen));
        }
        if (Programs.WINDOWS) {
            return Optional.of(List.of("rundll32", "url.dll,FileProtocolHandler"));
        }
        return Programs.find(Programs.MAC ? "open" : "xdg-open")
                .filter(found -> Programs.haveScreen())
                .map(List::of);
    }
}
