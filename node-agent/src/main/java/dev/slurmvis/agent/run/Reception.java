package dev.slurmvis.agent.run;

import dev.slurmvis.agent.checkin.Admission;
import dev.slurmvis.agent.checkin.AgentSocket;
import dev.slurmvis.agent.checkin.Caller;
import dev.slurmvis.agent.checkin.CheckIn;
import dev.slurmvis.agent.checkin.SlurmStep;
import dev.slurmvis.agent.cluster.WatchedSession;
import dev.slurmvis.agent.config.AgentConfig;
import dev.slurmvis.agent.host.HostProcess;
import dev.slurmvis.agent.state.Role;
import dev.slurmvis.agent.state.RunRecord;
import dev.slurmvis.api.Plan;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides who a caller is, and hands it to its run. */
public final class Reception implements AgentSocket.Handler {
    private static final Logger LOG = LoggerFactory.getLogger(Reception.class);
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(1);

    private final Runs runs;
    private final Surroundings around;
    private final KubernetesClient kubernetes;
    private final Set<Long> jobsAtTheDoor = ConcurrentHashMap.newKeySet();

    public Reception(Runs runs, Surroundings around, KubernetesClient kubernetes) {
        this.runs = runs;
        this.around = around;
        this.kubernetes = kubernetes;
    }

    private static final class Refusal extends Exception {
        Refusal(String why) {
            super(why);
        }
    }

    @Override
    public void serve(Caller caller, List<String> introduction) throws IOException {
        List<String> fields = introduction.subList(1, introduction.size());
        if (introduction.get(0).equals("check-in")) {
            serveJob(caller, fields);
        } else if (introduction.get(0).equals("gate") && fields.size() == 2) {
            Optional<Role> role = Role.ofContainer(fields.get(0));
            Optional<Run> run =
                    runs.find(each -> each.folder().path().toString().equals(fields.get(1)));
            if (role.isPresent() && run.isPresent()) {
                run.get().adoption().serve(role.get(), caller);
            }
        }
    }

    private void serveJob(Caller caller, List<String> fields) throws IOException {
        try {
            Optional<Run> known = runs.find(run -> run.record().process().isSame(caller.process()));
            (known.isPresent() ? known.get() : admit(caller.process(), fields))
                    .context()
                    .job()
                    .serve(caller);
        } catch (Refusal refusal) {
            LOG.info(
                    "Refused pid {} of uid {}: {}",
                    caller.process().pid(),
                    caller.process().identity().uid(),
                    refusal.getMessage());
            caller.send(
                    List.of("stop", Run.EXIT_FAILED, "the node agent refused this check-in: " + refusal.getMessage()));
        }
    }

    private Run admit(HostProcess process, List<String> fields) throws IOException, Refusal {
        Instant arrived = around.now();
        long jobId =
                SlurmStep.jobOf(process, around.proc()).orElseThrow(() -> new Refusal("it is not part of a Slurm job"));
        CheckIn checkIn;
        try {
            checkIn = CheckIn.parse(fields);
        } catch (IllegalArgumentException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
        // One at a time for each job, which also bounds the watches that a user can make the agent open.
        if (!jobsAtTheDoor.add(jobId)) {
            throw new IOException("job " + jobId + " is checking in already");
        }
        try {
            if (runs.find(run -> run.record().jobId() == jobId
                            && around.proc().isAlive(run.record().process()))
                    .isPresent()) {
                throw new Refusal("job " + jobId + " has checked in on this node already");
            }
            WatchedSession session = new WatchedSession(kubernetes, checkIn);
            try {
                return begin(
                        new RunRecord(checkIn, jobId, process, awaitPlan(checkIn, jobId, process, session), arrived),
                        session);
            } catch (IOException | Refusal | RuntimeException e) {
                session.close();
                throw e;
            }
        } finally {
            jobsAtTheDoor.remove(jobId);
        }
    }

    /** Were it only tried again, the job would hold its GPUs until its deadline, and then blame a missing agent. */
    private Run begin(RunRecord record, WatchedSession session) throws Refusal {
        try {
            return runs.begin(record, session);
        } catch (IOException e) {
            throw new Refusal(
                    "it cannot make the session's folders on %s (%s). Ask an administrator to free space in %s and %s."
                            .formatted(
                                    around.node().name(),
                                    e.getMessage(),
                                    AgentConfig.STATE,
                                    around.config().scratchDir()));
        }
    }

    /** Waits as long as the check-in does, which has the deadline. */
    private Plan awaitPlan(CheckIn checkIn, long jobId, HostProcess process, WatchedSession session)
            throws IOException, Refusal {
        while (around.proc().isAlive(process)) {
            if (session.isKnown()) {
                Admission admission = Admission.of(
                        checkIn,
                        jobId,
                        process.identity().uid(),
                        session.resource().orElse(null));
                if (admission instanceof Admission.Serve serve) {
                    return serve.plan();
                }
                if (admission instanceof Admission.Refuse refuse) {
                    throw new Refusal(refuse.why());
                }
            }
            session.alarm().sleep(LOOK_AGAIN);
        }
        throw new IOException("job " + jobId + " ended while it waited");
    }
}
