package dev.slurmvis.agent.run;

import dev.slurmvis.agent.cluster.Alarm;
import dev.slurmvis.agent.host.HostFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What no event calls for. Each has a thread, since a driver or a file system may hang. */
public final class Chores {
    private static final Logger LOG = LoggerFactory.getLogger(Chores.class);

    private final Runs runs;
    private final Surroundings around;

    public Chores(Runs runs, Surroundings around) {
        this.runs = runs;
        this.around = around;
    }

    public void start() {
        repeat("sweep", Duration.ZERO, Duration.ofSeconds(5), this::sweep);
        repeat("gpu-watch", Duration.ZERO, Duration.ofSeconds(20), this::lookAtGpus);
        repeat("give-back", Duration.ofSeconds(5), Duration.ofSeconds(5), this::giveBackMemory);
    }

    /** A runtime that is still starting a container whose job has ended makes the folders that it is to mount again. */
    private void sweep() {
        try {
            for (Path stray : runs.strayFolders()) {
                HostFiles.removeTree(stray);
            }
        } catch (IOException e) {
            LOG.warn("Cannot remove a folder whose job is gone: {}", e.toString());
        }
    }

    /** An idle node's GPUs are left in peace. */
    private void lookAtGpus() {
        if (runs.find(run -> run.record().plan().slurm().gpusPerNode() > 0).isPresent()) {
            around.gpuWatch().look();
            runs.wakeAll();
        } else {
            around.gpuWatch().forget();
        }
    }

    /** An idle JVM never collects, and so would keep its high-water mark. */
    private void giveBackMemory() {
        if (runs.hasFallenIdle()) {
            System.gc();
        }
    }

    private static void repeat(String name, Duration first, Duration pause, Runnable chore) {
        Runnable forEver = () -> {
            Alarm timer = new Alarm();
            for (timer.sleep(first); ; timer.sleep(pause)) {
                chore.run();
            }
        };
        new Thread(forEver, name).start();
    }
}
