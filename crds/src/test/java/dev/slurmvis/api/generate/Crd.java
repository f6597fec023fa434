package dev.slurmvis.api.generate;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.slurmvis.api.Condition;
import dev.slurmvis.api.Names;
import dev.slurmvis.api.ProfileSpec;
import dev.slurmvis.api.SessionSpec;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.TenantSpec;
import dev.slurmvis.api.TenantStatus;
import dev.slurmvis.api.VisProfile;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.api.VisTenant;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One kind's CustomResourceDefinition. */
record Crd(
        Class<? extends HasMetadata> kind,
        String description,
        Class<? extends Record> spec,
        @Nullable Class<? extends Record> status,
        List<Column> columns) {

    private static final Column AGE = new Column("Age", "date", ".metadata.creationTimestamp", 0);

    static final List<Crd> ALL = List.of(
            new Crd(
                    VisSession.class,
                    "A desktop or a program on the GPUs of one Slurm job. Deleting it cancels the job.",
                    SessionSpec.class,
                    SessionStatus.class,
                    List.of(
                            text("Phase", ".status.phase"),
                            new Column("Job", "integer", ".status.job.id", 0),
                            text("Node", ".status.job.nodes"),
                            text("GPU", ".status.nodes[0].gpus[0].model"),
                            text("Endpoint", ".status.endpoints['vnc','paraview'].address"),
                            // A date column shows an age, which a time to come does not have.
                            text("Ends", ".status.job.endsAt"),
                            text("Reason", ".status.reason"),
                            AGE,
                            new Column("Up-to-date", "string", conditionPath(Condition.UP_TO_DATE), 1),
                            new Column("Message", "string", ".status.message", 1))),
            new Crd(
                    VisTenant.class,
                    "Binds the namespace of the same name to a Slurm user. For administrators only.",
                    TenantSpec.class,
                    TenantStatus.class,
                    List.of(
                            text("User", ".spec.slurmUser"),
                            new Column("Max sessions", "integer", ".spec.maxSessions", 0),
                            text("Ready", conditionPath(Condition.READY)),
                            AGE)),
            new Crd(
                    VisProfile.class,
                    "An entry of the site's catalogue, which sessions name in spec.profile.",
                    ProfileSpec.class,
                    null,
                    List.of(text("Description", ".spec.description"), AGE)));

    record Column(String name, String type, String jsonPath, int priority) {}

    String plural() {
        return HasMetadata.getPlural(kind);
    }

    boolean namespaced() {
        return Namespaced.class.isAssignableFrom(kind);
    }

    ObjectNode schema() {
        ObjectNode root =
                JsonNodeFactory.instance.objectNode().put("type", "object").put("description", description);
        ObjectNode properties = root.putObject("properties");
        // Names go into labels, and a tenant's is a namespace's.
        properties
                .putObject("metadata")
                .put("type", "object")
                .putObject("properties")
                .putObject("name")
                .put("type", "string")
                .put("maxLength", 63);
        properties.set("spec", Schemas.of(spec).put("description", "What is wanted."));
        if (properties.get("spec").has("required")) {
            root.putArray("required").add("spec");
        } else {
            properties.withObject("spec").putObject("default");
        }
        if (status != null) {
            properties.set("status", Schemas.of(status).put("description", "What is true."));
            // Flux takes a resource without any status for healthy.
            properties.withObject("status").putObject("default").put("observedGeneration", -1);
        }
        return root;
    }

    String chartTemplate() throws IOException {
        YAMLMapper yaml = YAMLMapper.builder()
                .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
                .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER, YAMLGenerator.Feature.SPLIT_LINES)
                .build();
        ObjectNode crd = yaml.createObjectNode()
                .put("apiVersion", "apiextensions.k8s.io/v1")
                .put("kind", "CustomResourceDefinition");
        // Removing a CRD would delete every resource of its kind.
        crd.putObject("metadata")
                .put("name", HasMetadata.getFullResourceName(kind))
                .putObject("annotations")
                .put("helm.sh/resource-policy", "keep");
        ObjectNode body =
                crd.putObject("spec").put("group", Names.GROUP).put("scope", namespaced() ? "Namespaced" : "Cluster");
        ObjectNode names = body.putObject("names")
                .put("kind", HasMetadata.getKind(kind))
                .put("plural", plural())
                .put("singular", HasMetadata.getSingular(kind));
        if (kind.isAnnotationPresent(ShortNames.class)) {
            names.set(
                    "shortNames",
                    yaml.valueToTree(kind.getAnnotation(ShortNames.class).value()));
        }
        ObjectNode version = body.putArray("versions")
                .addObject()
                .put("name", Names.VERSION)
                .put("served", true)
                .put("storage", true);
        if (status != null) {
            version.putObject("subresources").putObject("status");
        }
        version.set("additionalPrinterColumns", yaml.valueToTree(columns));
        version.putObject("schema").set("openAPIV3Schema", schema());
        return "# " + GeneratedFilesTest.NOTICE + "\n" + yaml.writeValueAsString(crd);
    }

    private static Column text(String name, String jsonPath) {
        return new Column(name, "string", jsonPath, 0);
    }

    private static String conditionPath(String type) {
        return ".status.conditions[?(@.type==\"" + type + "\")].status";
    }
}
