package dev.slurmvis.agent.run;

import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.state.Progress;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.api.NodeStatus;
import dev.slurmvis.daemon.Allowance;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that serves one run. It looks at the whole state whenever anything happens, so it can start anywhere. */
final class Run implements Runnable {
    static final Duration UNTIL_WOKEN = Duration.ofHours(1);

    private static final Logger LOG = LoggerFactory.getLogger(Run.class);
    private static final Duration FIRST_RETRY = Duration.ofMillis(50);
    private static final Duration LAST_RETRY = Duration.ofSeconds(10);
    /** Without a line to the check-in, nothing announces its end. */
    private static final Duration WITHOUT_LINE = Duration.ofSeconds(1);

    /** As gate.h has it. */
    static final String EXIT_FAILED = "70";

    private final RunContext run;
    private final Progress progress;
    private final Adoption adoption;
    private final VncCheck vnc;
    private final RelayCheck relay;
    private final Startup startup;
    private final Upkeep upkeep;
    private final GateCheck gate;

    /** The user can ring the alarm at will, and each look may cost a write to the API server. */
    private final Allowance looks = new Allowance(200, Duration.ofSeconds(1), System.nanoTime());

    private String lastError = "";

    Run(RunContext run) {
        this.run = run;
        progress = run.progress();
        adoption = new Adoption(run);
        vnc = new VncCheck(run);
        relay = new RelayCheck(run);
        startup = new Startup(run, adoption, vnc, relay);
        upkeep = new Upkeep(run);
        gate = new GateCheck(run);
    }

    RunContext context() {
        return run;
    }

    Adoption adoption() {
        return adoption;
    }

    @Override
    public void run() {
        Duration retry = FIRST_RETRY;
        while (true) {
            Duration wait = looks.take(System.nanoTime());
            if (!wait.isZero()) {
                LockSupport.parkNanos(wait.toNanos());
                continue;
            }
            try {
                if (!run.around().proc().isAlive(run.record().process())) {
                    finish();
                    return;
                }
                wait = serve();
                retry = FIRST_RETRY;
            } catch (IOException | RuntimeException e) {
                // An outage, or a bug of ours: neither is a reason to end someone's session.
                lastError = " (" + e.getMessage() + ")";
                LOG.warn("Will try again: {}", e.toString());
                LOG.debug("The cause", e);
                wait = retry;
                retry = Collections.min(List.of(retry.multipliedBy(2), LAST_RETRY));
            }
            run.session().alarm().sleep(run.job().isConnected() ? wait : Collections.min(List.of(wait, WITHOUT_LINE)));
        }
    }

    private Duration serve() throws IOException {
        run.around()
                .folderEvents()
                .onNextWrite(run.folder().path(), run.session().alarm()::ring);
        gate.look();
        run.job().tell("accept", run.folder().path().toString());
        Duration wait = UNTIL_WOKEN;
        try {
            if (progress.verdict == null && progress.readyAt == null) {
                startup.advance();
            }
            if (progress.verdict == null && progress.readyAt != null) {
                wait = keepRunning();
            }
        } catch (SessionFailure failure) {
            fail(failure);
        }
        Progress.Verdict verdict = progress.verdict;
        if (verdict != null) {
            run.job().tell("stop", verdict.state() == NodeStatus.State.Failed ? EXIT_FAILED : "0", verdict.message());
        }
        run.session().report(NodeEntry.of(run, null));
        return wait;
    }

    private Duration keepRunning() throws IOException, SessionFailure {
        run.job().tell("ready");
        adoption.releaseWaiting();
        startup.startInJob();
        vnc.verify();
        relay.look();
        return upkeep.tend();
    }

    private void fail(SessionFailure failure) throws IOException {
        LOG.warn("{}: {}", failure.reason(), failure.message());
        // Once a session has been ready there may be unsaved work in it. And if its job is gone, that is the cause.
        if (progress.readyAt == null && run.around().proc().isAlive(run.record().process())) {
            progress.verdict = Progress.Verdict.of(failure);
            run.save();
        }
    }

    /** The folders go last: while they are there, a successor finishes this. */
    private void finish() throws IOException {
        Outcome outcome = Outcome.parse(run.folder().read(RunFolder.Report.OUTCOME));
        if (progress.verdict == null) {
            progress.verdict = outcome.verdict(
                    run.folder().read(RunFolder.Report.ERROR),
                    progress.display != null,
                    NodeEntry.waitingFor(run) + lastError);
        }
        run.session().report(NodeEntry.of(run, outcome));
        if (!run.record().containers().isEmpty()) {
            run.around().pods().delete(run.podName());
        }
        LOG.info("Ended: {}", progress.verdict.reason());
        try {
            Files.deleteIfExists(run.record().taskTable());
            Files.deleteIfExists(run.record().taskScript());
            run.folder().remove();
        } catch (IOException e) {
            LOG.warn("Will try again to remove {}: {}", run.folder(), e.toString());
        }
    }
}
