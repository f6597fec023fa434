package dev.slurmvis.api.generate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmvis.api.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The API reference, from the same schemas that the API server gets. */
final class ApiReference {
    private final StringBuilder page = new StringBuilder();

    /** The path at which each structure was first described, so that it is described once. */
    private final Map<JsonNode, String> described = new HashMap<>();

    private ApiReference() {}

    static String of(List<Crd> kinds) {
        ApiReference reference = new ApiReference();
        reference.page.append("""
                <!-- %s -->
                # API reference

                The resources of `%s/%s`. `kubectl explain vis.spec` gives the same text.
                The [user guide](user-guide.md) shows them in use.
                """.formatted(GeneratedFilesTest.NOTICE, Names.GROUP, Names.VERSION));
        kinds.forEach(reference::kind);
        return reference.page.toString();
    }

    private void kind(Crd crd) {
        String kind = crd.kind().getSimpleName();
        page.append("\n## %s\n\n%s %s; its name has at most 63 characters.\n"
                .formatted(kind, crd.description(), crd.namespaced() ? "Namespaced" : "Cluster-scoped"));
        for (String part : crd.status() == null ? List.of("spec") : List.of("spec", "status")) {
            page.append(
                    "\n### %s %s\n\n| Field | Type | Bounds | Meaning |\n|---|---|---|---|\n".formatted(kind, part));
            fields(kind + " `" + part + ".", "", crd.schema().at("/properties/" + part));
        }
    }

    private void fields(String where, String prefix, JsonNode object) {
        for (Map.Entry<String, JsonNode> property : object.path("properties").properties()) {
            JsonNode field = property.getValue();
            String path = prefix + property.getKey();
            JsonNode structure = field.has("items") ? field.get("items") : field;
            String same = structure.has("properties")
                    ? described.putIfAbsent(structure.get("properties"), where + path + "`")
                    : null;
            boolean required = object.path("required")
                    .valueStream()
                    .anyMatch(name -> name.asText().equals(property.getKey()));
            page.append("| `%s` | %s%s | %s | %s%s |\n"
                    .formatted(
                            path,
                            type(field),
                            required ? ", required" : "",
                            bounds(field),
                            field.path("description").asText(),
                            same == null ? "" : " As " + same + "."));
            if (same == null) {
                fields(where, path + (field.has("items") ? "[]." : "."), structure);
            }
        }
    }

    private static String type(JsonNode field) {
        if (field.has("items")) {
            return "list of " + type(field.get("items"));
        }
        if (field.has("additionalProperties")) {
            return "map of " + type(field.get("additionalProperties"));
        }
        return field.has("format") ? "time" : field.path("type").asText("string");
    }

    private static String bounds(JsonNode field) {
        if (field.has("enum")) {
            return field.get("enum")
                    .valueStream()
                    .map(value -> "`" + value.asText() + "`")
                    .collect(Collectors.joining(", "));
        }
        if (field.path("minimum").asLong(-1) >= 0) {
            long most = field.get("maximum").asLong();
            return field.get("minimum") + (most >= Integer.MAX_VALUE ? " or more" : " to " + most);
        }
        if (field.has("maxItems") || field.has("maxProperties")) {
            return (field.path("maxItems").asInt() + field.path("maxProperties").asInt()) + " entries";
        }
        return field.has("maxLength") && !field.has("format") ? field.get("maxLength") + " characters" : "";
    }
}
