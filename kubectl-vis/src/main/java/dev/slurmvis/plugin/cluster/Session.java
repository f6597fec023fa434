package dev.slurmvis.plugin.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.Condition;
import dev.slurmvis.api.Endpoints;
import dev.slurmvis.api.Links;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.SessionStatus;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the plugin reads of a VisSession. */
public record Session(Metadata metadata, Spec spec, SessionStatus status) {

    /** Of the metadata. */
    public record Metadata(
            String name,
            String namespace,
            long generation,
            @Nullable Map<String, String> annotations) {}

    /** Of the spec. */
    public record Spec(@Nullable Integer run) {}

    public Session {
        spec = requireNonNullElse(spec, new Spec(null));
        status = requireNonNullElse(status, SessionStatus.EMPTY);
    }

    public String name() {
        return metadata.name();
    }

    public Endpoints endpoints() {
        return requireNonNullElse(status.endpoints(), new Endpoints(null, null, null));
    }

    /** Whether the operator has seen the present spec. */
    public boolean isCurrent() {
        return requireNonNullElse(status.observedGeneration(), -1L) == metadata.generation();
    }

    public boolean isReady() {
        return status.condition(Condition.READY).filter(Condition::holds).isPresent();
    }

    /** Whether the access Secret holds the tokens that the gateway accepts now. */
    public boolean hasTokens() {
        return status.secretName() != null
                && status.job() != null
                && status.job().id() != null
                && status.ledger() != null
                && Links.stamp(status, metadata.annotations())
                        .equals(Optional.of(requireNonNullElse(status.ledger().tokensFor(), "")));
    }

    /** The operator acts only on a run that is higher than any it has seen. */
    public int nextRun() {
        Integer seen = status.ledger() == null ? null : status.ledger().run();
        return Math.max(requireNonNullElse(spec.run(), 1), requireNonNullElse(seen, 1)) + 1;
    }

    public String describe() {
        return requireNonNullElse(status.phase(), Phase.Pending) + ": "
                + requireNonNullElse(status.message(), "Waiting for the operator.");
    }
}
