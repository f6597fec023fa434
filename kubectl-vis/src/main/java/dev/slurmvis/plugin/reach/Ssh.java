package dev.slurmvis.plugin.reach;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slurmvis.plugin.Failure;
import dev.slurmvis.plugin.local.Programs;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An ssh command from a session's status. Others may be able to write there, so only the shape that the operator gives
 * it is ever run on this machine.
 *
 * @param way the options that lead to the host, and then the host
 * @param forwarding the tunnel, as -L or -R and its argument; empty for a plain login
 */
public record Ssh(List<String> way, List<String> forwarding) {
    private static final String PLACE = "[A-Za-z0-9_][-A-Za-z0-9_.@:]*";
    private static final Pattern COMMAND = Pattern.compile("ssh ((?:-p [0-9]{1,5} )?(?:-J " + PLACE + "(?:," + PLACE
            + "){0,8} )?)(?:-N (-L [0-9]{1,5}:" + PLACE + "|-R [0-9]{1,5}:localhost:[0-9]{1,5}) )?(" + PLACE + ")");
    private static final String CONNECTED = "slurmvis-connected";

    /** Reads a command. The file, if there is one, is for ssh's -F. */
    public static Ssh parse(String command, @Nullable Path config) {
        Matcher parts = COMMAND.matcher(command);
        if (!parts.matches()) {
            throw new Failure("the session's status holds an ssh command that is not safe to run: " + command);
        }
        List<String> way = new ArrayList<>(config == null ? List.of() : List.of("-F", config.toString()));
        way.addAll(List.of((parts.group(1) + parts.group(3)).split(" ", -1)));
        return new Ssh(
                way, parts.group(2) == null ? List.of() : List.of(parts.group(2).split(" ", -1)));
    }

    /** Starts a command there. Its standard input stays open for as long as the plugin runs. */
    public Process start(String command, Redirect output, String... options) {
        List<String> words = new ArrayList<>(List.of("ssh", "-T", "-o", "ConnectTimeout=20"));
        words.addAll(List.of("-o", "ServerAliveInterval=20"));
        words.addAll(List.of(options));
        words.addAll(way);
        words.add(command);
        return Programs.start(new ProcessBuilder(words).redirectOutput(output).redirectError(Redirect.INHERIT));
    }

    /** Opens the tunnel, with its near end at a port of the user's choice, and returns when it is up. */
    public LocalPort open(int wantedPort) throws IOException {
        int port;
        try (ServerSocket probe = LocalPort.listen(wantedPort)) {
            port = probe.getLocalPort();
        }
        String[] ends = forwarding.get(1).split(":", 2);
        String here = LocalPort.HOST + ":" + port;
        String tunnel = forwarding.get(0).equals("-L") ? here + ":" + ends[1] : ends[0] + ":" + here;
        // Unlike -N, a command tells when the tunnel is up, and ends with the plugin however that ends.
        Process ssh = start(
                "echo " + CONNECTED + "; cat",
                Redirect.PIPE,
                "-o",
                "ExitOnForwardFailure=yes",
                forwarding.get(0),
                tunnel);
        if (ssh.inputReader(UTF_8).lines().noneMatch(line -> line.endsWith(CONNECTED))) {
            throw new Failure("ssh could not open the tunnel");
        }
        return new LocalPort(port, ssh.onExit().thenApply(ended -> "the ssh tunnel has closed"), ssh::destroy);
    }
}
