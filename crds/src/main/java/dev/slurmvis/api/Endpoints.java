package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** Where a running session can be reached. */
@ApiType
public record Endpoints(
        @JsonPropertyDescription("The desktop. Its passwords are in the access Secret.") @Nullable
        Vnc vnc,

        @JsonPropertyDescription("The ParaView server. Its connect id and a .pvsc file are in the access Secret.")
        @Nullable
        ParaView paraview,

        @JsonPropertyDescription("The gateway's page, if the site has a gateway. It works while the job waits, too.")
        @Nullable
        Web web) {

    /** A ParaView server. */
    @ApiType
    public record ParaView(
            @JsonPropertyDescription("The node; for a reverse connection, the login node.") @Size(max = 253)
            String host,

            @JsonPropertyDescription("The port there.") int port,

            @JsonPropertyDescription("Both, as host:port.") @Size(max = 264)
            String address,

            @JsonPropertyDescription("The release, whose first two numbers the client's must match.") @Size(max = 16)
            String version,

            @JsonPropertyDescription("Commands that join the port to port 11111 of the user's own machine.")
            Tunnel tunnel) {

        /** ParaView's own default. The .pvsc file is written before the node's port is known. */
        public static final int LOCAL_PORT = 11_111;
    }

    /** A session's page. */
    @ApiType
    public record Web(
            @JsonPropertyDescription("Open it with #token= and a token from the access Secret appended.")
            @Size(max = 512)
            String url) {}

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
