package dev.slurmvis.operator.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.slurmvis.api.SessionSpec;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/**
 * A fingerprint of the part of a spec that only a new job can follow. It is stored in status, so it must never change
 * for a spec that has not: an upgrade would send every waiting session to the back of the queue.
 */
public final class SpecDigest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<String> LEFT_OUT = Set.of(
            "/stopped",
            "/run",
            "/idleTimeout",
            "/display/resolution",
            "/slurm/timeLimit",
            "/paraview/server/reverse/port");

    private SpecDigest() {}

    public static String of(SessionSpec spec) throws InvalidSpecException {
        Map<String, String> fields = new TreeMap<>();
        collect("", JSON.valueToTree(spec), fields);
        return UUID.nameUUIDFromBytes(JSON.valueToTree(fields).toString().getBytes(UTF_8))
                .toString();
    }

    /** Leaves only, so that neither the order of fields nor an empty object counts; and one spelling of each. */
    private static void collect(String path, JsonNode node, Map<String, String> fields) throws InvalidSpecException {
        if (node.isObject()) {
            // The one object that means something even when it is empty.
            if (path.equals("/paraview/server")) {
                fields.put(path, "");
            }
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                collect(path + "/" + field.getKey(), field.getValue(), fields);
            }
        } else if (!LEFT_OUT.contains(path)) {
            fields.put(
                    path,
                    switch (path) {
                        case "/slurm/memory" -> String.valueOf(Planner.mebibytes(node.asText()));
                        case "/profile",
                                "/display/backend",
                                "/slurm/bind",
                                "/app/launch",
                                "/paraview/server/connection" -> node.asText().toLowerCase(Locale.ROOT);
                        default -> node.toString();
                    });
        }
    }
}
