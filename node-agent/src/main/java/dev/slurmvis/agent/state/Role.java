package dev.slurmvis.agent.state;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The containers of a session pod. */
public enum Role {
    DISPLAY,
    VNC,
    RELAY,
    APP;

    /** The container's name, which is also how its gate introduces itself. */
    public String container() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it only lets people reach the session. */
    public boolean isSidecar() {
        return this == VNC || this == RELAY;
    }

    public static Optional<Role> ofContainer(String name) {
        return Arrays.stream(values())
                .filter(role -> role.container().equals(name))
                .findFirst();
    }
}
