package dev.slurmvis.daemon;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Path;

/** Reads a program's configuration, which the chart writes. */
public final class ConfigFile {
    private ConfigFile() {}

    /** Reads a YAML or JSON file into a record. An unknown key is an error, and so is a missing number or boolean. */
    public static <T extends Record> T read(Path file, Class<T> type) throws IOException {
        try {
            return YAMLMapper.builder()
                    .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                    .build()
                    .readValue(file.toFile(), type);
        } catch (IOException e) {
            throw new IOException("Cannot read the configuration in " + file + ": " + e.getMessage(), e);
        }
    }
}
