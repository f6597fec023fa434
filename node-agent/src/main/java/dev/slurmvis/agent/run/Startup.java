package dev.slurmvis.agent.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slurmvis.agent.display.ScreenProbe;
import dev.slurmvis.agent.display.XorgConfig;
import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.gpu.EglDevice;
import dev.slurmvis.agent.host.HostProcess;
import dev.slurmvis.agent.launch.TaskTable;
import dev.slurmvis.agent.pod.PodTrouble;
import dev.slurmvis.agent.pod.SessionPod;
import dev.slurmvis.agent.relay.RelayReport;
import dev.slurmvis.agent.state.Progress;
import dev.slurmvis.agent.state.Role;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.agent.state.RunRecord;
import dev.slurmvis.api.Backend;
import dev.slurmvis.api.Resolution;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a run from its check-in to readiness. Each call does what can be done now, so it may be repeated at will. */
final class Startup {
    private static final Logger LOG = LoggerFactory.getLogger(Startup.class);

    private final RunContext run;
    private final RunRecord record;
    private final Progress progress;
    private final Surroundings around;
    private final Adoption adoption;
    private final VncCheck vnc;
    private final RelayCheck relay;
    private boolean podSeen;
    private boolean described;

    Startup(RunContext run, Adoption adoption, VncCheck vnc, RelayCheck relay) {
        this.relay = relay;
        this.run = run;
        this.adoption = adoption;
        this.vnc = vnc;
        record = run.record();
        progress = run.progress();
        around = run.around();
    }

    void advance() throws IOException, SessionFailure {
        findGpus();
        if (!run.job().hasAccepted()) {
            return;
        }
        createPod();
        findEglDevices();
        checkPod();
        readDisplay();
        relay.look();
        boolean renders = checkRenderer();
        adoption.releaseWaiting();
        if (!run.isTurnOf(Role.VNC)) {
            return;
        }
        describeToTasks();
        startInJob();
        boolean serves = (!record.hasVnc() || vnc.verify()) && relay.isReady();
        if (renders && serves && (progress.appReleased || !record.hasApp())) {
            progress.readyAt = around.now();
            run.save();
            LOG.info(
                    "Ready after {} ms",
                    Duration.between(record.checkedInAt(), progress.readyAt).toMillis());
        }
    }

    /** Also after readiness: an agent may have died between saving its progress and giving the order. */
    void startInJob() throws IOException {
        String loginNode = record.reverseHost().orElse(null);
        RelayReport ports = progress.relay;
        if (loginNode != null && ports != null) {
            run.job()
                    .tell(
                            "assist",
                            () -> run.commands().reverseLine(loginNode, ports).toOrder("assist"));
        }
        if (record.hasAppInJob()
                && run.isTurnOf(Role.APP)
                && run.job().tell("run", () -> run.commands().app().toOrder("run"))) {
            progress.appReleased = true;
        }
        if (record.hasVnc()) {
            run.job().tell("shell", () -> run.commands().shell().toOrder("shell"));
        }
    }

    private void findGpus() throws IOException, SessionFailure {
        if (progress.allocation != null) {
            return;
        }
        if (!around.cgroups().isTrackedBySlurm(run.jobPid())) {
            throw new SessionFailure(
                    NodeReason.JobNotTracked,
                    "Slurm does not track this job by cgroup, so it could not confine or end the session's containers. Ask an administrator to set ProctrackType=proctrack/cgroup.");
        }
        progress.allocation = around.gpus().allocation(run.jobPid(), record.plan());
        around.gpuWatch().forget();
        progress.askedResolution = record.plan().display().resolution();
        LOG.debug("Found {}", progress.allocation);
    }

    private void createPod() throws IOException, SessionFailure {
        if (progress.podCreated || record.containers().isEmpty()) {
            return;
        }
        run.folder()
                .writeXorgConfig(XorgConfig.render(
                        run.commands().screenGpus(),
                        Resolution.parse(record.plan().display().resolution()),
                        around.rendering()));
        around.pods()
                .create(new SessionPod(
                        record,
                        run.folder(),
                        progress.gpus(),
                        around.config().pods(),
                        around.config().programs()));
        progress.podCreated = true;
        run.save();
        LOG.debug("Created the pod");
    }

    /** After the pod has been asked for, so that the probe runs while the kubelet works. */
    private void findEglDevices() throws IOException, SessionFailure {
        if (progress.eglDevices != null
                || record.plan().display().backend() != Backend.EGL
                || progress.gpus().gpus().isEmpty()) {
            return;
        }
        List<EglDevice> devices = EglDevice.choose(
                around.gpus().eglDevices(run.jobPid()),
                progress.gpus().deviceIds(),
                around.rendering().allowedSoftwareRenderers());
        progress.eglDevices = devices;
        if (!record.hasDisplay()) {
            progress.renderer = devices.get(0).renderer();
        }
        run.save();
    }

    private void checkPod() throws SessionFailure {
        Pod pod = run.pod().orElse(null);
        if (pod == null ? podSeen : pod.isMarkedForDeletion()) {
            throw Outcome.podDeleted();
        }
        if (pod != null) {
            podSeen = true;
            PodTrouble.check(pod);
        }
    }

    private void describeToTasks() throws IOException {
        if (described || !record.launchesTasks()) {
            return;
        }
        HostProcess.Identity user = record.process().identity();
        RunFolder.writeForUser(
                record.taskTable(),
                TaskTable.render(record, progress, run.folder()).getBytes(UTF_8),
                user);
        if (record.plan().app().script() != null) {
            RunFolder.writeForUser(
                    record.taskScript(), record.plan().app().script().getBytes(UTF_8), user);
        }
        described = true;
    }

    private void readDisplay() throws IOException {
        if (progress.display == null) {
            progress.display =
                    run.folder().read(RunFolder.Report.DISPLAY, ":\\d{1,5}").orElse(null);
        }
    }

    private boolean checkRenderer() throws IOException, SessionFailure {
        if (!record.hasDisplay() || progress.renderer != null) {
            return true;
        }
        String report = run.folder().read(RunFolder.Report.RENDERER, "(?s).+").orElse(null);
        if (report != null) {
            progress.renderer = ScreenProbe.judge(
                    report,
                    !progress.gpus().gpus().isEmpty(),
                    around.rendering().allowedSoftwareRenderers());
            LOG.debug("Saw {}", progress.renderer);
        }
        return report != null;
    }
}
