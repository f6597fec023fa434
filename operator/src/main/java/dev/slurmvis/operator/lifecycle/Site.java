package dev.slurmvis.operator.lifecycle;

import dev.slurmvis.api.Defaults;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The administrator's settings that decisions depend on.
 *
 * @param slurmUser Slurm's own user, whom no tenant may be
 * @param homePattern a home folder, with {@code %u} for the user
 * @param gatewayUrl the origin by which users reach the gateway; empty if there is none
 * @param mailDomain for tenants without an address; empty for none, and null if the site sends no mail
 */
public record Site(
        Defaults defaults,
        String slurmUser,
        String homePattern,
        Ssh ssh,
        String gatewayUrl,
        Duration gracePeriod,
        Duration warnBeforeEnd,
        @Nullable String mailDomain) {

    /**
     * The way in, for tunnels.
     *
     * @param loginHost where users' ssh goes; empty if they reach the nodes directly
     * @param jumpHosts the hosts before it, outermost first, as {@code host} or {@code host:port}
     */
    public record Ssh(String loginHost, int port, List<String> jumpHosts) {}

    /** Why no session may run as this user, if that is so. */
    public Optional<Explanation> objectionTo(String user) {
        // Slurm takes a number for a uid, and directory services ignore letter case.
        boolean privileged =
                user.equalsIgnoreCase("root") || user.equalsIgnoreCase(slurmUser) || user.matches("[0-9]+");
        return privileged ? Optional.of(privileged(user)) : Optional.empty();
    }

    public static Explanation privileged(String user) {
        return Reason.PrivilegedUser.because("Sessions may not run as " + user
                + ". An administrator must set the VisTenant's slurmUser to the name of an ordinary user.");
    }
}
