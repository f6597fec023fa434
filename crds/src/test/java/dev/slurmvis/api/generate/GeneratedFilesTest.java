package dev.slurmvis.api.generate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keeps the chart's CRDs and the API reference in step with the types, and rewrites them when asked to. */
class GeneratedFilesTest {
    static final String NOTICE =
            "Generated from the types in crds/. To bring it up to date: mvn -pl crds test -Dregenerate";

    private static final Path ROOT = Path.of("..");

    @Test
    void theChartHoldsTheCurrentCrds() throws IOException {
        for (Crd crd : Crd.ALL) {
            check("charts/slurmvis/templates/crds/" + crd.plural() + ".yaml", crd.chartTemplate());
        }
    }

    @Test
    void theApiReferenceIsCurrent() throws IOException {
        check("docs/api.md", ApiReference.of(Crd.ALL));
    }

    @Test
    void everyFieldIsDescribedAndBounded() {
        for (Crd crd : Crd.ALL) {
            for (String part : List.of("spec", "status")) {
                assertBounded(crd.plural() + "." + part, crd.schema().at("/properties/" + part));
            }
        }
    }

    private static void assertBounded(String path, JsonNode schema) {
        assertThat(schema.has("x-kubernetes-preserve-unknown-fields"))
                .as(path + " takes anything")
                .isFalse();
        switch (schema.path("type").asText()) {
            case "string" ->
                assertThat(schema.has("maxLength") || schema.has("enum"))
                        .as(path + " is bounded")
                        .isTrue();
            case "array" -> {
                assertThat(schema.has("maxItems")).as(path + " is bounded").isTrue();
                assertBounded(path + "[]", schema.get("items"));
            }
            default -> {
                assertThat(schema.has("maxProperties"))
                        .as(path + " is bounded")
                        .isEqualTo(schema.has("additionalProperties"));
                schema.optional("additionalProperties").ifPresent(values -> assertBounded(path + ".*", values));
            }
        }
        schema.path("properties").forEachEntry((name, field) -> {
            assertThat(field.path("description").asText()).as(path + "." + name).endsWith(".");
            assertBounded(path + "." + name, field);
        });
    }

    private static void check(String name, String current) throws IOException {
        Path file = ROOT.resolve(name);
        if (Boolean.getBoolean("regenerate")) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, current);
        }
        assertThat(file).as(NOTICE).content(UTF_8).isEqualTo(current);
    }
}
