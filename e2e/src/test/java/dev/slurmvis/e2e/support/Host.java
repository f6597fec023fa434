package dev.slurmvis.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

/** A shell on one host of the lab, as root or as a user. */
public final class Host {
    private static final String UNUSED_SHARED_MEMORY = "awk 'NR > 1 && $7 == 0 { print $2 }' /proc/sysvipc/shm";

    private final String name;
    private final Command exec;
    private final Command shell;
    private final Cleanup cleanup;

    Host(String name, Cleanup cleanup) {
        this(name, Lab.SCRIPT.with("exec", name).with("bash", "-c"), cleanup);
    }

    private Host(String name, Command shell, Cleanup cleanup) {
        this.name = name;
        this.exec = Lab.SCRIPT.with("exec", name);
        this.shell = shell;
        this.cleanup = cleanup;
    }

    public String name() {
        return name;
    }

    /** The same host, with a user's login shell. */
    public Host as(String user) {
        return new Host(name, exec.with("su", "--login", user, "--command"), cleanup);
    }

    /** Runs a script that may fail. */
    public Command.Result run(String script) {
        return shell.run(script);
    }

    /** Runs a script that must succeed, and returns its output. */
    public String sh(String script) {
        return run(script).output();
    }

    /** Submits a batch job, which is cancelled after the test, and returns its id. */
    public long sbatch(String options, String script) {
        long id = Long.parseLong(shell.reading("#!/bin/bash\n" + script)
                .run("sbatch --parsable " + options)
                .output());
        cleanup.remove(() -> sh("scancel --quiet " + id));
        return id;
    }

    /** Leaves a program running until the end of the test. */
    public void spawn(String command) {
        String pid = sh("setsid " + command + " </dev/null >>/tmp/spawned.log 2>&1 & echo $!");
        cleanup.remove(() -> run("kill -- -" + pid));
    }

    /** The ids of the segments that nobody is attached to. */
    public String unusedSharedMemory() {
        return sh(UNUSED_SHARED_MEMORY);
    }

    public void removeUnusedSharedMemory() {
        // Another thread may get to a segment first.
        assertThat(run(UNUSED_SHARED_MEMORY + " | sed s/^/-m/ | xargs -r ipcrm")
                        .stderr()
                        .lines())
                .allMatch(line -> line.matches(".*(invalid|already removed) id.*"));
    }

    /** Ends everything on it at once, and loses its /run, until {@link #powerOn} or the end of the test. */
    public void powerOff() {
        cleanup.repair(this::powerOn);
        Command.of("docker", "kill", "slurmvis-lab-" + name).run().output();
    }

    public void powerOn() {
        Command.of("docker", "start", "slurmvis-lab-" + name).run().output();
    }

    /** Stops a daemon, such as slurmrestd or kubelet, until {@link #startDaemon} or the end of the test. */
    public void stopDaemon(String daemon) {
        cleanup.repair(() -> startDaemon(daemon));
        exec.run("sv", "-w", "30", "stop", daemon).output();
    }

    public void startDaemon(String daemon) {
        exec.run("sv", "-w", "30", "start", daemon).output();
    }
}
