package dev.slurmvis.plugin.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;

/** The values of -o for what the plugin prints itself. */
enum Output {
    json,
    yaml;

    void print(JsonNode value) throws IOException {
        System.out.print(text(value));
    }

    /** Strings keep their quotes, without which kubectl would read 2:00:00 or `no` as something else. */
    String text(JsonNode value) throws IOException {
        return this == json
                ? value.toPrettyString() + "\n"
                : YAMLMapper.builder()
                        .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER, YAMLGenerator.Feature.SPLIT_LINES)
                        .build()
                        .writeValueAsString(value);
    }
}
