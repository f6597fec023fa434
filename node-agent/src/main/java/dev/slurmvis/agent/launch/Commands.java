package dev.slurmvis.agent.launch;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.agent.checkin.Account;
import dev.slurmvis.agent.config.AgentConfig;
import dev.slurmvis.agent.config.Rendering;
import dev.slurmvis.agent.gpu.Gpu;
import dev.slurmvis.agent.host.Child;
import dev.slurmvis.agent.relay.Relay;
import dev.slurmvis.agent.relay.RelayReport;
import dev.slurmvis.agent.state.Progress;
import dev.slurmvis.agent.state.Role;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.agent.state.RunRecord;
import dev.slurmvis.api.Backend;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Says what each part of a run executes. */
public record Commands(RunRecord run, Progress progress, RunFolder folder, Rendering rendering, AgentConfig config) {

    /** Where every container has the gate. Under /dev, which the runtime makes anew, no link of an image's lies. */
    public static final Path PROGRAMS_IN_POD = Path.of("/dev/slurmvis");

    public Command display() {
        Map<String, String> env = desktopEnvironment();
        env.put("SLURMVIS_RESOLUTION", run.plan().display().resolution());
        env.put("SLURMVIS_SCREENS", Integer.toString(Math.max(1, screenGpus().size())));
        env.put("SLURMVIS_DESKTOP", !run.hasVnc() ? "" : run.hasApp() ? "app" : "terminal");
        if (offloads()) {
            env.putAll(GraphicsEnvironment.forProbe(requireNonNullElse(progress.eglDevices, List.of())));
        }
        return new Command(List.of("/usr/local/bin/slurmvis-display"), env, "/tmp", null);
    }

    public Command vnc() {
        Map<String, String> env = desktopEnvironment();
        env.put("SLURMVIS_FIRST_PORT", Integer.toString(progress.firstPort));
        env.put("SLURMVIS_TITLE", run.checkIn().name() + " (job " + run.jobId() + ")");
        return new Command(List.of("/usr/local/bin/slurmvis-vnc"), env, "/tmp", null);
    }

    /** It runs from the agent's own image, so it finds Java where the agent does. */
    public Command relay() {
        List<String> arguments = new ArrayList<>(Child.java(Relay.class, "-Xmx48m"));
        arguments.addAll(List.of(
                folder.path().toString(),
                Long.toString(run.process().identity().uid()),
                Boolean.toString(run.reverseHost().isPresent())));
        return new Command(arguments, Map.of(), "/tmp", null);
    }

    /** The ssh line of a reverse connection. */
    public Command reverseLine(String host, RelayReport relay) {
        return new Command(
                List.of(config.programs().resolve("slurmvis-reverse").toString(), host, Integer.toString(relay.port())),
                sessionEnvironment(),
                "/",
                null);
    }

    public Command app() {
        List<String> arguments = new ProgramLine(
                        run,
                        progress,
                        folder,
                        run.hasAppInJob() ? config.programs() : PROGRAMS_IN_POD,
                        config.srunOptions())
                .arguments();
        return run.hasAppInJob()
                ? afterLogin(arguments)
                : new Command(arguments, userEnvironment(), directory(), wrapper());
    }

    /** The shell of a terminal window. */
    public Command shell() {
        String shell = run.checkIn().account().shell();
        // A second login would undo the modules' changes to PATH.
        Command command = run.plan().modules().isEmpty()
                ? new Command(List.of(shell, "-l"), userEnvironment(), directory(), wrapper())
                : afterLogin(List.of(shell, "-i"));
        // Unless the login scripts choose a language, a shell would take letters beyond ASCII for commands.
        command.environment().putAll(Map.of("TERM", "xterm-256color", "LANG", "C.UTF-8"));
        return command;
    }

    /** The GPUs that get an X screen. */
    public List<Gpu> screenGpus() {
        return run.plan().display().backend() == Backend.Xorg ? progress.gpus().gpus() : List.of();
    }

    /** Runs on the node, by way of slurmvis-in-job. */
    private Command afterLogin(List<String> arguments) {
        Map<String, String> env = identity();
        number("SLURMVIS_MODULE_", run.plan().modules(), env);
        number(
                "SLURMVIS_SET_",
                userEnvironment().entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + entry.getValue())
                        .toList(),
                env);
        env.put("SLURMVIS_DIRECTORY", directory());
        env.put("SLURMVIS_WRAPPER", requireNonNullElse(wrapper(), ""));
        List<String> all = new ArrayList<>(List.of(
                "/bin/bash", "-l", config.programs().resolve("slurmvis-in-job").toString()));
        all.addAll(arguments);
        return new Command(all, env, run.checkIn().account().home(), null);
    }

    private static void number(String prefix, List<String> values, Map<String, String> env) {
        for (int i = 0; i < values.size(); i++) {
            env.put(prefix + i, values.get(i));
        }
    }

    private String directory() {
        String home = run.checkIn().account().home();
        String wanted = requireNonNullElse(run.plan().app().workingDir(), "");
        return wanted.isEmpty() ? home : wanted.startsWith("/") ? wanted : home + "/" + wanted;
    }

    /** Whether the X server is a software one whose clients draw on the GPU. */
    private boolean offloads() {
        return run.plan().display().backend() == Backend.EGL && run.hasDisplay() && hasGpu();
    }

    private boolean hasGpu() {
        return !progress.gpus().gpus().isEmpty();
    }

    private @Nullable String wrapper() {
        return offloads() && !run.plan().tasks().launchEach() ? GraphicsEnvironment.VIRTUALGL : null;
    }

    private Map<String, String> identity() {
        Account account = run.checkIn().account();
        return new TreeMap<>(Map.of(
                "HOME",
                account.home(),
                "USER",
                account.name(),
                "LOGNAME",
                account.name(),
                "SHELL",
                run.containers().contains(Role.APP) ? "/bin/sh" : account.shell()));
    }

    private Map<String, String> sessionEnvironment() {
        Map<String, String> env = identity();
        env.put("SLURM_JOB_ID", Long.toString(run.jobId()));
        env.put("XDG_RUNTIME_DIR", folder.runtime().toString());
        if (run.hasDisplay()) {
            env.put("XAUTHORITY", folder.xauthority().toString());
        }
        if (progress.display != null) {
            env.put("DISPLAY", progress.display);
        }
        return env;
    }

    private Map<String, String> userEnvironment() {
        Map<String, String> env = sessionEnvironment();
        env.putAll(GraphicsEnvironment.forEgl(requireNonNullElse(progress.eglDevices, List.of())));
        if (offloads()) {
            env.put("__GLX_VENDOR_LIBRARY_NAME", GraphicsEnvironment.GLX_VENDOR);
        }
        if (hasGpu() && rendering.allowedSoftwareRenderers().isEmpty()) {
            env.putAll(GraphicsEnvironment.withoutSoftwareFallback());
        }
        if (run.plan().paraview() != null && hasGpu()) {
            env.putAll(GraphicsEnvironment.forVtk(run.plan().display().backend()));
        }
        if (run.plan().tasks().bindClosest()) {
            env.put("SLURMVIS_BIND", "closest");
        }
        env.putAll(run.plan().app().env());
        return env;
    }

    /** The desktop's own programs keep out of the user's home, which may be slow or full. */
    private Map<String, String> desktopEnvironment() {
        Map<String, String> env = sessionEnvironment();
        env.putAll(Map.of(
                "HOME",
                folder.runtime().toString(),
                "SHELL",
                "/bin/sh",
                "LANG",
                "C.UTF-8",
                "SLURMVIS_RUN",
                folder.path().toString()));
        return env;
    }
}
