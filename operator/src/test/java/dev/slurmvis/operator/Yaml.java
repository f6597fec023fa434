package dev.slurmvis.operator;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.slurmvis.api.Defaults;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.SessionSpec;
import dev.slurmvis.operator.plan.InvalidSpecException;
import dev.slurmvis.operator.plan.Planner;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Lets tests spell specs as users do. */
public final class Yaml {
    public static final Defaults SITE = read("""
            slurm: {nodes: 1, gpusPerNode: 1, cpusPerTask: 4, memory: 16G, timeLimit: 4h}
            display: {backend: Xorg, resolution: 1920x1080}
            """, Defaults.class);

    private Yaml() {}

    public static <T> T read(String text, Class<T> type) {
        try {
            return new YAMLMapper().readValue(text, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static SessionSpec spec(String text) {
        return read(text, SessionSpec.class);
    }

    public static Plan plan(String spec) {
        try {
            return Planner.resolve(spec(spec), null, null, SITE).plan();
        } catch (InvalidSpecException e) {
            throw new AssertionError(e);
        }
    }
}
