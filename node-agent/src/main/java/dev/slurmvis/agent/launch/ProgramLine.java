package dev.slurmvis.agent.launch;

import static java.util.Objects.requireNonNull;

import dev.slurmvis.agent.state.Progress;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.agent.state.RunRecord;
import dev.slurmvis.api.Plan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Puts together the arguments of a session's program: the user's command, or ParaView, and what launches it. */
record ProgramLine(RunRecord run, Progress progress, RunFolder folder, Path programs, List<String> srunOptions) {

    List<String> arguments() {
        Plan plan = run.plan();
        List<String> line = new ArrayList<>();
        if (plan.isServer()) {
            line.addAll(List.of("/bin/sh", programs.resolve("slurmvis-serve").toString()));
        }
        if (run.launchesTasks()) {
            line.add(programs.resolve("slurmvis-tasks").toString());
            line.addAll(srun());
            line.add("--");
        } else if (plan.paraview() != null && plan.tasks().perNode() > 1) {
            line.addAll(List.of("mpiexec", "-n", Integer.toString(plan.tasks().perNode())));
        }
        if (plan.paraview() != null) {
            line.addAll(paraView(plan.paraview()));
        } else {
            line.addAll(
                    plan.app().script() == null
                            ? plan.app().command()
                            : interpreter(plan.app().script()));
            line.addAll(plan.app().args());
        }
        return line;
    }

    private List<String> srun() {
        Plan.Slurm slurm = run.plan().slurm();
        Plan.Tasks tasks = run.plan().tasks();
        List<String> options = new ArrayList<>(List.of(
                "--nodes=" + slurm.nodes(),
                "--ntasks=" + slurm.nodes() * tasks.perNode(),
                "--ntasks-per-node=" + tasks.perNode(),
                "--cpus-per-task=" + slurm.cpusPerTask(),
                // Rank 0 is then on this node, and the tasks of a socket are neighbours, which take its GPUs in turn.
                "--distribution=block:block",
                "--overlap",
                "--kill-on-bad-exit"));
        if (tasks.bindClosest()) {
            options.add("--cpu-bind=cores");
        }
        // Slurm's own binding of GPUs would hide the others from a task, and so renumber its EGL devices.
        if (tasks.bindClosest() && tasks.nicsPerNode() > 0) {
            options.add("--tres-bind=gres/nic:closest");
        }
        options.addAll(srunOptions);
        return options;
    }

    /** Only flags that every release from 5.11 on has. */
    private List<String> paraView(Plan.ParaView paraview) {
        // Without a display test, a rank that cannot render fails instead of leaving the work to the client.
        List<String> line = new ArrayList<>(
                List.of(paraview.executable(), "--force-offscreen-rendering", "--disable-xdisplay-test"));
        List<String> displays = TaskTable.displays(run, progress);
        if (!run.launchesTasks() && displays.size() > 1) {
            line.add("--displays=" + String.join(",", displays));
        }
        if (paraview.script() == null) {
            line.addAll(List.of(
                    "--reverse-connection",
                    "--client-host=127.0.0.1",
                    "--server-port=" + requireNonNull(progress.relay).serverPort()));
        } else {
            String script = paraview.script().startsWith("~/")
                    ? run.checkIn().account().home() + paraview.script().substring(1)
                    : paraview.script();
            line.add(script.startsWith("-") ? "./" + script : script);
        }
        line.addAll(paraview.args());
        return line;
    }

    /** Does what the kernel would with a {@code #!} line; /run is often mounted so that it will not. */
    private List<String> interpreter(String script) {
        List<String> words = new ArrayList<>();
        String firstLine = script.lines().findFirst().orElse("");
        if (firstLine.matches("#!\\s*\\S.*")) {
            words.addAll(List.of(firstLine.substring(2).strip().split("\\s+", 2)));
        } else {
            words.add(run.hasAppInJob() ? "/bin/bash" : "/bin/sh");
        }
        words.add((run.launchesTasks() ? run.taskScript() : folder.script()).toString());
        return words;
    }
}
