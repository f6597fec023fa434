package dev.slurmvis.operator.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.operator.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the script in a real shell, with a gate that prints its arguments. */
class JobScriptTest {
    @TempDir
    Path folder;

    private record Ran(int exitCode, String output) {}

    @Test
    void checksInWithEveryValueAsText() throws Exception {
        Path installDir = folder.resolve("it's $(here)");
        executable(installDir.resolve("bin/slurmvis-gate"), "printf '%s\\n' \"$@\"; exit 3");

        Ran ran = run(installDir, new JobMark("alice", "a'b `c` $d", "uid", 2), 1);

        assertThat(ran.exitCode()).isEqualTo(3);
        assertThat(ran.output().lines())
                .startsWith(
                        "check-in",
                        "1",
                        "600",
                        "20",
                        "namespace=alice",
                        "name=a'b `c` $d",
                        "uid=uid",
                        "attempt=2",
                        "restarts=4",
                        "first=1")
                .anyMatch(line -> line.startsWith("passwd="))
                .anyMatch(line -> line.startsWith("groups="));
    }

    @Test
    void givesUpOnANodeThatHasNoGate() throws Exception {
        Ran ran = run(folder, RestSlurmTest.MARK, 1);

        assertThat(ran.exitCode()).isEqualTo(JobScript.NO_AGENT);
        assertThat(ran.output()).contains("no node agent");
    }

    @Test
    void aCheckInThatFailsOnAnotherNodeEndsTheJob() throws Exception {
        executable(folder.resolve("bin/srun"), "while [ \"$1\" != /bin/sh ]; do shift; done; exec \"$@\"");
        executable(
                folder.resolve("bin/slurmvis-gate"),
                "case \"$*\" in *first=0*) echo other node; exit 70;; esac; exec sleep 60");

        assertThat(run(folder, RestSlurmTest.MARK, 2)).isEqualTo(new Ran(143, "other node\n"));
    }

    @Test
    void aPercentSignInTheHomeFolderIsNotAPattern() {
        JobRequest request = new JobRequest(RestSlurmTest.MARK, "alice", "/home/50%j/", Yaml.plan("{}"), List.of());

        assertThat(request.toJson(RestSlurmTest.SCRIPT)
                        .at("/job/standard_output")
                        .asText())
                .isEqualTo("/home/50%%j/.slurmvis/scene-%j.log");
        assertThat(JobRequest.outputOf(request.output(), 7)).isEqualTo("/home/50%j/.slurmvis/scene-7.log");
    }

    private Ran run(Path installDir, JobMark mark, int nodes) throws Exception {
        Path script = Files.writeString(
                folder.resolve("job"), new JobScript(installDir.toString(), "", 1, 600, 20).render(mark, nodes));
        Path output = folder.resolve("output");
        ProcessBuilder shell = new ProcessBuilder("/bin/sh", script.toString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        shell.environment()
                .putAll(Map.of(
                        "SLURM_RESTART_COUNT", "4", "PATH", folder.resolve("bin") + ":" + System.getenv("PATH")));
        Process job = shell.start();
        assertThat(job.waitFor(30, TimeUnit.SECONDS)).isTrue();
        return new Ran(job.exitValue(), Files.readString(output));
    }

    private static void executable(Path file, String commands) throws IOException {
        Files.createDirectories(file.getParent());
        Files.setPosixFilePermissions(
                Files.writeString(file, "#!/bin/sh\n" + commands + "\n"), PosixFilePermissions.fromString("rwx------"));
    }
}
