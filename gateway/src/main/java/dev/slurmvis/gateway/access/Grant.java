package dev.slurmvis.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slurmvis.gateway.cluster.Credentials;
import dev.slurmvis.gateway.cluster.Snapshot;
import java.security.MessageDigest;
import java.util.Optional;

/**
 * What a token has opened.
 *
 * @param session the session as it was then
 * @param control false for the view-only token
 */
public record Grant(Snapshot session, Credentials credentials, boolean control) {

    public static Optional<Grant> of(Snapshot session, Credentials credentials, String token) {
        boolean current = session.stamp().equals(Optional.of(credentials.stamp()));
        boolean control = matches(credentials.token(), token);
        return current && (control || matches(credentials.viewToken(), token))
                ? Optional.of(new Grant(session, credentials, control))
                : Optional.empty();
    }

    /** Whether the run goes on, with the same tokens. */
    public boolean holdsFor(Snapshot now) {
        return now.uid().equals(session.uid()) && now.stamp().equals(session.stamp());
    }

    /** With the view-only password, x11vnc itself ignores input. */
    public String password() {
        return control ? credentials.password() : credentials.viewPassword();
    }

    private static boolean matches(String expected, String token) {
        return !expected.isEmpty() && MessageDigest.isEqual(expected.getBytes(UTF_8), token.getBytes(UTF_8));
    }
}
