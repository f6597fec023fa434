package dev.slurmvis.api.generate;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.slurmvis.api.schema.Each;
import dev.slurmvis.api.schema.KeyedBy;
import dev.slurmvis.api.schema.Spelling;
import io.fabric8.crdv2.generator.v1.JsonSchema;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record's schema: fabric8's, with what its annotations cannot say. */
final class Schemas {
    /** Only what {@link Instant} can read: one stored value that it could not would break every watch. */
    private static final String INSTANT = "^\\d{4}-\\d\\d-\\d\\dT([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,9})?Z$";

    /** The largest integer that survives every JSON library. */
    private static final long MAX_LONG = (1L << 53) - 1;

    private Schemas() {}

    static ObjectNode of(Class<? extends Record> type) {
        ObjectNode schema = new YAMLMapper().valueToTree(JsonSchema.from(type));
        refine(schema, type);
        return schema;
    }

    static void addRule(ObjectNode schema, String rule, String message) {
        schema.withArray("x-kubernetes-validations")
                .addObject()
                .put("rule", rule)
                .put("message", message);
    }

    private static void refine(ObjectNode schema, Class<?> type) {
        if (type.isRecord()) {
            JsonNode generated = schema.remove("properties");
            for (RecordComponent component : type.getRecordComponents()) {
                ObjectNode property = (ObjectNode) generated.required(component.getName());
                schema.withObject("properties").set(component.getName(), property);
                refine(property, component);
                if (isRequired(component)) {
                    schema.withArray("required").add(component.getName());
                }
            }
        } else if (type == Instant.class) {
            schema.put("type", "string")
                    .put("format", "date-time")
                    .put("maxLength", 30)
                    .put("pattern", INSTANT);
        } else if (type == int.class || type == Integer.class) {
            bound(schema, Integer.MAX_VALUE);
        } else if (type == long.class || type == Long.class) {
            bound(schema, MAX_LONG);
        }
    }

    private static void refine(ObjectNode property, RecordComponent component) {
        refine(property, component.getType());
        if (component.getGenericType() instanceof ParameterizedType collection) {
            boolean list = component.getType() == List.class;
            ObjectNode element = property.withObject(list ? "items" : "additionalProperties");
            refine(element, (Class<?>) collection.getActualTypeArguments()[list ? 0 : 1]);
            Each each = component.getAnnotation(Each.class);
            if (each != null) {
                element.put("maxLength", each.maxLength());
                if (!each.pattern().isEmpty()) {
                    element.put("pattern", each.pattern());
                }
            }
        }
        KeyedBy key = component.getAnnotation(KeyedBy.class);
        if (key != null) {
            property.put("x-kubernetes-list-type", "map")
                    .putArray("x-kubernetes-list-map-keys")
                    .add(key.value());
        }
        Spelling spelling = component.getAnnotation(Spelling.class);
        if (spelling != null) {
            property.remove("type");
            property.put("x-kubernetes-int-or-string", true).put("maxLength", 64);
            addRule(property, "string(self).matches(r'" + spelling.syntax() + "')", spelling.advice());
        }
    }

    private static boolean isRequired(RecordComponent component) {
        return !component.getAnnotatedType().isAnnotationPresent(Nullable.class)
                && !(component.getGenericType() instanceof ParameterizedType)
                && !component.getAccessor().isAnnotationPresent(JsonInclude.class);
    }

    private static void bound(ObjectNode schema, long most) {
        schema.put("minimum", schema.path("minimum").asLong(-most));
        schema.put("maximum", schema.path("maximum").asLong(most));
    }
}
