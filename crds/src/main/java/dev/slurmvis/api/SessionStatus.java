package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import dev.slurmvis.api.schema.KeyedBy;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is true of a session. Each agent writes its own entry of {@code nodes}, the gateway writes {@code viewer}, and
 * the operator writes all the rest.
 */
@ApiType
public record SessionStatus(
        @JsonPropertyDescription(OBSERVED_GENERATION) @Nullable
        Long observedGeneration,

        @JsonPropertyDescription("Where the session is in its life.") @Nullable
        Phase phase,

        @JsonPropertyDescription("Why, in one word.") @Size(max = 64) @Nullable
        String reason,

        @JsonPropertyDescription("Why, in full, and what to do next.") @Size(max = MAX_MESSAGE) @Nullable
        String message,

        @JsonPropertyDescription("Rises with each submit to Slurm.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        @Min(0)
        int attempt,

        @JsonPropertyDescription("The request in force, with the profile and all defaults filled in.") @Nullable
        Plan plan,

        @JsonPropertyDescription("The Slurm job of the present attempt.") @Nullable
        JobStatus job,

        @JsonPropertyDescription("What the agent on each of the job's nodes reports.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        @Size(max = MAX_NODES)
        @KeyedBy("name")
        List<NodeStatus> nodes,

        @JsonPropertyDescription("Where to connect. All but web are set only while the session is ready.") @Nullable
        Endpoints endpoints,

        @JsonPropertyDescription("The size that a viewer's window last asked for.") @Nullable
        ViewerStatus viewer,

        @JsonPropertyDescription("The Secret in this namespace that holds password, viewPassword, token and viewToken.")
        @Size(max = 253)
        @Nullable
        String secretName,

        @JsonPropertyDescription("The operator's own notes.") @Nullable
        Ledger ledger,

        @JsonPropertyDescription("Ready, Reconciling, Stalled, Finished and UpToDate.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        @Size(max = 16)
        @KeyedBy("type")
        List<Condition> conditions) {

    public static final int MAX_NODES = 256;
    public static final int MAX_MESSAGE = 4096;
    static final String OBSERVED_GENERATION = "The generation of the spec that this was written for.";

    public static final SessionStatus EMPTY = ofNodes(List.of());

    public SessionStatus {
        message = message == null ? null : Texts.head(message, MAX_MESSAGE);
        nodes = nodes == null ? List.of() : List.copyOf(nodes);
        conditions = conditions == null ? List.of() : List.copyOf(conditions);
    }

    /** A status that holds nothing else, so that an agent which applies it owns only its entry. */
    public static SessionStatus ofNodes(List<NodeStatus> nodes) {
        return new SessionStatus(null, null, null, null, 0, null, null, nodes, null, null, null, null, List.of());
    }

    /** Likewise for the gateway. */
    public static SessionStatus ofViewer(ViewerStatus viewer) {
        return new SessionStatus(null, null, null, null, 0, null, null, List.of(), null, viewer, null, null, List.of());
    }

    public boolean finished() {
        return phase != null && phase.finished();
    }

    /** The entry of the node that has the desktop, in the present run. */
    public Optional<NodeStatus> firstNode() {
        return nodes.stream()
                .filter(node -> node.first() && node.attempt() == attempt)
                .filter(node -> job != null && node.restarts() == job.restarts())
                .findFirst();
    }

    public Optional<Condition> condition(String type) {
        return conditions.stream().filter(c -> c.type().equals(type)).findFirst();
    }
}
