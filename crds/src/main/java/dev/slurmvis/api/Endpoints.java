package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** Where a running session can be reached. */
@ApiType
public record Endpoints(
        @JsonPropertyDescription("The desktop. Its passwords are in the access Secret.") @Nullable
        Vnc vnc) {

    /** A VNC server on a node. */
    @ApiType
    public record Vnc(
            @JsonPropertyDescription("The node.") @Size(max = 253)
            String host,

            @JsonPropertyDescription("The node's port.") int port,

            @JsonPropertyDescription("Both, as host:port.") @Size(max = 264)
            String address,

            @JsonPropertyDescription("Commands that bring the port to the same port of the user's own machine.")
            Tunnel tunnel) {}

    /** One tunnel, for two ssh clients. */
    @ApiType
    public record Tunnel(
            @JsonPropertyDescription("For OpenSSH.") @Size(max = 2048)
            String openssh,

            @JsonPropertyDescription("For PuTTY's plink.") @Size(max = 2048)
            String plink) {}
}
