package dev.slurmvis.plugin;

import dev.slurmvis.plugin.cluster.Json;
import dev.slurmvis.plugin.cluster.Session;
import java.io.IOException;
import java.net.http.HttpClient;

/** Loads the classes that the commands need, for the launcher's class-data archive. It contacts nothing. */
public final class Warmup {
    private Warmup() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Main.commandLine().execute("start", "--help");
        Main.commandLine().execute("start", "--gpus=1", "--time=1h", "--dry-run", "--output=json");
        Json.MAPPER.treeToValue(Json.MAPPER.readTree("{\"status\": {\"job\": {}}}"), Session.class);
        var unused = HttpClient.newHttpClient().newWebSocketBuilder();
        new ProcessBuilder("kubectl", "version", "--client").start().waitFor();
    }
}
