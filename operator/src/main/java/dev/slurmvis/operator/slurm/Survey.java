package dev.slurmvis.operator.slurm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmvis.operator.slurm.Restd.Call;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Questions about the cluster as a whole. Their answers are large, so only the doctor asks them. */
public record Survey(Restd restd, String user) {

    /** What a slurmrestd says of itself. It answers even if the controller rejects the token. */
    public record Server(String release, String apiVersion) {}

    /** A node of Slurm's. */
    public record Node(String name, String host, boolean hasGpus, List<String> partitions) {}

    public Server server() throws SlurmException {
        JsonNode reply = restd.send(Call.get("ping", user, "/slurm/{v}/ping"));
        return new Server(reply.at("/meta/slurm/release").asText(), "v0.0." + restd.version());
    }

    public List<Node> nodes() throws SlurmException {
        return restd.send(Call.get("nodes", user, "/slurm/{v}/nodes"))
                .path("nodes")
                .valueStream()
                .map(node -> new Node(
                        node.path("name").asText(),
                        node.path("hostname").asText(),
                        ("," + node.path("gres").asText()).contains(",gpu:"),
                        node.path("partitions")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList()))
                .toList();
    }

    /** The users that have an association, in lower case, which is how slurmdbd keeps them by default. */
    public Set<String> accountedUsers() throws SlurmException {
        return restd.send(Call.get("associations", user, "/slurmdb/{v}/associations"))
                .path("associations")
                .valueStream()
                .map(association -> association.path("user").asText().toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }
}
