package dev.slurmvis.operator.plan;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.ParaViewSpec;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.Plan.ParaView.Mode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges the layers of {@code paraview}. */
final class ParaViewPlanner {
    private ParaViewPlanner() {}

    /**
     * Only a session or its profile can ask for ParaView. A tenant or the site may still say what is the same for all
     * who do, such as the login node of reverse connections.
     */
    static Plan.@Nullable ParaView resolve(Layers<ParaViewSpec> asking, Layers<ParaViewSpec> all)
            throws InvalidSpecException {
        if (asking.values().isEmpty()) {
            return null;
        }
        ParaViewSpec.Batch batch = asking.values().stream()
                .filter(layer -> layer.server() != null || layer.batch() != null)
                .findFirst()
                .orElseThrow(() ->
                        new InvalidSpecException("paraview", "give either server or batch; `server: {}` is a server"))
                .batch();
        Layers<ParaViewSpec.Server> server = all.part(ParaViewSpec::server);
        Mode mode = batch != null
                ? Mode.Batch
                : "reverse".equalsIgnoreCase(server.text(ParaViewSpec.Server::connection))
                        ? Mode.Reverse
                        : Mode.Forward;
        Layers<ParaViewSpec.Reverse> reverse = server.part(ParaViewSpec.Server::reverse);
        String host = mode == Mode.Reverse ? reverse.text(ParaViewSpec.Reverse::host) : null;
        if (mode == Mode.Reverse && host == null) {
            throw new InvalidSpecException(
                    "paraview.server.reverse.host", "name the login node that your `ssh -R` will go to");
        }
        return new Plan.ParaView(
                mode,
                requireNonNullElse(all.text(ParaViewSpec::executable), batch == null ? "pvserver" : "pvbatch"),
                all.first(ParaViewSpec::args).orElse(List.of()),
                batch == null ? null : AppPlanner.withTilde(batch.script()),
                host,
                mode == Mode.Reverse ? reverse.first(ParaViewSpec.Reverse::port).orElse(null) : null);
    }
}
