package dev.slurmvis.gateway.cluster;

/** The copy of a session's access Secret, which no tenant can write. */
public record Credentials(String stamp, String token, String viewToken, String password, String viewPassword) {
    @Override
    public String toString() {
        return "Credentials[" + stamp + "]";
    }
}
