package dev.slurmvis.agent.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slurmvis.agent.relay.RelayReport;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.SessionStatus;
import java.io.IOException;

/** Follows what the ParaView relay reports, and tells it the port of a reverse connection. */
final class RelayCheck {
    private final RunContext run;
    private int toldPort;

    RelayCheck(RunContext run) {
        this.run = run;
    }

    void look() throws IOException {
        if (!run.record().hasRelay()) {
            return;
        }
        Plan.ParaView wanted = run.session()
                .status()
                .map(SessionStatus::plan)
                .map(Plan::paraview)
                .orElse(toldPort == 0 ? run.record().plan().paraview() : null);
        int port = wanted == null
                ? toldPort
                : wanted.reversePortOf(run.record().checkIn().sessionUid());
        if (port != toldPort) {
            RunFolder.writeForUser(
                    run.folder().reversePort(),
                    Integer.toString(port).getBytes(UTF_8),
                    run.record().process().identity());
            toldPort = port;
        }

        RelayReport before = run.progress().relay;
        RelayReport report = run.folder()
                .read(RunFolder.Report.RELAY, RelayReport.FORM)
                .map(RelayReport::parse)
                .orElse(before);
        if (report == null || report.equals(before)) {
            return;
        }
        // The report is the user's word, and its port is one that the gateway will dial.
        if ((before == null || before.port() != report.port())
                && !run.around()
                        .tcp()
                        .isListening(
                                report.port(), run.record().process().identity().uid())) {
            throw new IOException("the session's user is not listening on port " + report.port());
        }
        run.progress().relay = report;
        run.save();
    }

    boolean isReady() {
        RelayReport report = run.progress().relay;
        return !run.record().hasRelay() || (report != null && report.isReady());
    }
}
