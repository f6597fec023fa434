package dev.slurmvis.operator;

import static java.util.Objects.requireNonNull;

import dev.slurmvis.api.Defaults;
import dev.slurmvis.operator.lifecycle.Site;
import dev.slurmvis.operator.mail.MailSettings;
import dev.slurmvis.operator.slurm.JobScript;
import dev.slurmvis.operator.slurm.Tokens;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The file that the chart writes from its values, which document and validate each setting. */
public record OperatorConfig(
        String logLevel,
        int statusPort,
        String namespace,
        String tenantRole,
        SlurmSettings slurm,
        Sessions sessions,
        Site.Ssh ssh,
        String gatewayUrl,
        Defaults defaults,
        @Nullable MailSettings mail) {

    /** How to reach Slurm. Exactly one of the key and the token is given. */
    public record SlurmSettings(
            List<String> urls,
            @Nullable Path jwtKeyFile,
            @Nullable Path tokenFile,
            @Nullable Path caFile,
            String slurmUser,
            String homePattern,
            String jobPath,
            int timeoutSeconds,
            int pollMillis,
            int maxCallsPerSecond) {}

    /** What the operator and the agents must agree on. */
    public record Sessions(
            String namespace,
            String installDir,
            int agentDeadlineSeconds,
            int startDeadlineSeconds,
            int gracePeriodSeconds,
            int warnBeforeEndSeconds) {}

    public Site site() {
        return new Site(
                defaults,
                slurm.slurmUser(),
                slurm.homePattern(),
                ssh,
                gatewayUrl,
                Duration.ofSeconds(sessions.gracePeriodSeconds()),
                Duration.ofSeconds(sessions.warnBeforeEndSeconds()),
                mail == null ? null : mail.domain());
    }

    JobScript jobScript() {
        return new JobScript(
                sessions.installDir(),
                slurm.jobPath(),
                sessions.agentDeadlineSeconds(),
                sessions.startDeadlineSeconds(),
                sessions.gracePeriodSeconds());
    }

    public Tokens tokens(InstantSource clock) {
        return slurm.jwtKeyFile() != null
                ? Tokens.signedWith(slurm.jwtKeyFile(), clock)
                : Tokens.of(requireNonNull(slurm.tokenFile(), "slurm.jwtKeyFile or slurm.tokenFile must be set"));
    }
}
