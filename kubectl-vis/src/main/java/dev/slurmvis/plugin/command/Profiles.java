package dev.slurmvis.plugin.command;

import dev.slurmvis.api.Names;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Lists the site's catalogue. */
@Command(name = "profiles", description = "List the profiles that `start` can name.")
public final class Profiles extends Verb {
    static final String RESOURCE = "visprofiles." + Names.GROUP;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "json, yaml, wide or any other of kubectl's.")
    String output = "";

    @Override
    void run() {
        String wide = "custom-columns=NAME:.metadata.name,GPUS:.spec.slurm.gpusPerNode,CPUS:.spec.slurm.cpusPerTask,"
                + "MEMORY:.spec.slurm.memory,TIME:.spec.slurm.timeLimit,IMAGE:.spec.app.image,"
                + "DESCRIPTION:.spec.description";
        vis.kubectl().show("get", RESOURCE, "--output=" + (output.equals("wide") ? wide : output));
    }
}
