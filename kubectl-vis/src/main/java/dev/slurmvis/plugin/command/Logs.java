package dev.slurmvis.plugin.command;

import dev.slurmvis.api.JobStatus;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.api.Texts;
import dev.slurmvis.plugin.Failure;
import dev.slurmvis.plugin.cluster.Session;
import dev.slurmvis.plugin.local.Programs;
import dev.slurmvis.plugin.local.Terminal;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the job's output file, which lies in the user's home on the cluster. */
@Command(name = "logs", description = "Print a session's output, by ssh to the login node.")
public final class Logs extends SessionVerb {
    @Option(
            names = {"-f", "--follow"},
            description = "Go on until the session ends.")
    boolean follow;

    @Option(names = "--tail", paramLabel = "LINES", description = "Only the last lines.")
    int tail = -1;

    @Mixin
    SshOptions ssh = new SshOptions();

    @Override
    void run(Session found) throws IOException {
        Session session = follow ? new Waiting().untilOrFinished(sessions(), found, Logs::hasStarted) : found;
        JobStatus job = session.status().job();
        if (job == null || job.output() == null || !hasStarted(session)) {
            throw new Failure("there is no output, since no job has started. " + session.describe());
        }
        if (job.login() == null || Programs.find("ssh").isEmpty()) {
            showWhatStatusHolds(session, job.output(), "There is no way to ssh to the cluster from here");
            return;
        }
        boolean live = follow && !session.status().finished();
        Process reader = ssh.parse(job.login()).start(command(job.output(), tail, live), Redirect.INHERIT);
        if (live) {
            var unused = CompletableFuture.runAsync(() -> hangUpAtTheEnd(session, reader));
        }
        if (Programs.await(reader) != 0) {
            showWhatStatusHolds(session, job.output(), "The output cannot be read by ssh");
        }
    }

    /** A following tail ends when its input closes, after one last look at the file. So none is left behind. */
    static String command(String file, int lines, boolean follow) {
        String options = "-n " + (lines < 0 ? "+1" : lines);
        String script = follow
                ? "exec 3<&0; cat <&3 >/dev/null & tail " + options + " -F --pid=$! -- \"$1\" & wait"
                : "tail " + options + " -- \"$1\"";
        // The user's login shell may be a csh.
        return "sh -c " + Texts.quotedForShell(script) + " sh " + Texts.quotedForShell(file);
    }

    private static boolean hasStarted(Session session) {
        JobStatus job = session.status().job();
        return job != null && (job.nodes() != null || !session.status().nodes().isEmpty());
    }

    private void hangUpAtTheEnd(Session session, Process reader) {
        try (var input = reader.getOutputStream()) {
            sessions().await(session, null, now -> now.status().finished());
        } catch (IOException | Failure e) {
            Terminal.say("No longer following: " + e.getMessage());
        }
    }

    private static void showWhatStatusHolds(Session session, String file, String why) {
        List<String> tails = session.status().nodes().stream()
                .filter(node -> node.outputTail() != null)
                .map(NodeStatus::outputTail)
                .toList();
        if (tails.isEmpty()) {
            throw new Failure(why + ", and the status holds none of it. It is in " + file);
        }
        Terminal.say(why + ". It is in " + file + "; these are the last lines, from the status:");
        tails.forEach(text -> Terminal.result(text.stripTrailing()));
    }
}
