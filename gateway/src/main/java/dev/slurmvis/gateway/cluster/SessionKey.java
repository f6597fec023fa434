package dev.slurmvis.gateway.cluster;

/** A session's name, as a link has it. */
public record SessionKey(String namespace, String name) {
    @Override
    public String toString() {
        return namespace + "/" + name;
    }
}
