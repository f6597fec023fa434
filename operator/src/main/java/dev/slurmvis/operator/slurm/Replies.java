package dev.slurmvis.operator.slurm;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the body of a reply. */
final class Replies {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Replies() {}

    /**
     * What is not a JSON object reads as missing. A long queue is hundreds of megabytes, so with {@code eachJob} the jobs
     * are handed over as they arrive, and their list in the result is empty.
     */
    static JsonNode read(InputStream body, @Nullable Consumer<JsonNode> eachJob) throws IOException {
        try (JsonParser parser = JSON.createParser(body)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return MissingNode.getInstance();
            }
            ObjectNode reply = JSON.createObjectNode();
            for (String field; (field = parser.nextFieldName()) != null; ) {
                if (parser.nextToken() == JsonToken.START_ARRAY && field.equals("jobs")) {
                    ArrayNode jobs = reply.putArray(field);
                    Consumer<JsonNode> taker = eachJob != null ? eachJob : jobs::add;
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        taker.accept(JSON.readTree(parser));
                    }
                } else {
                    reply.set(field, JSON.readTree(parser));
                }
            }
            return reply;
        } catch (JacksonException notJson) {
            return MissingNode.getInstance();
        }
    }
}
