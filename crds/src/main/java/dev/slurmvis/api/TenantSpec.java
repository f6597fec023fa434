package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import dev.slurmvis.api.schema.Patterns;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which Slurm user a namespace is. */
@ApiType
public record TenantSpec(
        @JsonPropertyDescription("The user that the namespace's sessions run as. Never root or Slurm's own user.")
        @Size(max = 128)
        @Pattern(Patterns.USER)
        String slurmUser,

        @JsonPropertyDescription("The name that the user logs in with by ssh, where it is not slurmUser.")
        @Size(max = 128)
        @Pattern(Patterns.USER)
        @Nullable
        String sshUser,

        @JsonPropertyDescription("Where to send mail about sessions. The user at the site's mail domain if unset.")
        @Size(max = 254)
        @Pattern("^[-A-Za-z0-9_.+'=]+@[-A-Za-z0-9.]+$")
        @Nullable
        String email,

        @JsonPropertyDescription("The user's home folder on the nodes, where the site's pattern does not give it.")
        @Size(max = 512)
        @Pattern("^/[^\\x00-\\x1f\\\\]*$")
        @Nullable
        String home,

        @JsonPropertyDescription(
                "How many sessions may be queued or running at once. Further ones wait. No limit if unset.")
        @Min(0)
        @Nullable
        Integer maxSessions,

        @JsonPropertyDescription("Values for whatever a session and its profile leave unset.") @Nullable
        Defaults defaults,

        @JsonPropertyDescription("Who may manage the namespace's sessions and read their access Secrets.")
        @Size(max = 64)
        @Nullable
        List<Subject> subjects) {

    /** Someone whom the API server knows. */
    @ApiType
    public record Subject(
            @JsonPropertyDescription("What the name stands for.")
            Kind kind,

            @JsonPropertyDescription("The name, as the API server knows it.") @Size(min = 1, max = 253)
            String name,

            @JsonPropertyDescription("A ServiceAccount's namespace. The tenant's own if unset.")
            @Size(max = 63)
            @Pattern(Patterns.OBJECT_NAME)
            @Nullable
            String namespace) {}

    /** The kinds of subject that RBAC has. */
    public enum Kind {
        User,
        Group,
        ServiceAccount
    }
}
