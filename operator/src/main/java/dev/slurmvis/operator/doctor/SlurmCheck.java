package dev.slurmvis.operator.doctor;

import dev.slurmvis.api.Condition;
import dev.slurmvis.api.NodeFitness;
import dev.slurmvis.api.VisTenant;
import dev.slurmvis.operator.OperatorConfig;
import dev.slurmvis.operator.slurm.HttpClients;
import dev.slurmvis.operator.slurm.Restd;
import dev.slurmvis.operator.slurm.SlurmException;
import dev.slurmvis.operator.slurm.Survey;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** Checks each slurmrestd with the operator's own client and credential, and then what Slurm knows. */
record SlurmCheck(OperatorConfig config, Report report) {

    private record Answer(Survey survey, List<Survey.Node> nodes) {}

    void check(List<NodeFitness> served, List<VisTenant> tenants) {
        OkHttpClient http;
        try {
            http = HttpClients.create(
                    Duration.ofSeconds(config.slurm().timeoutSeconds()),
                    config.slurm().caFile());
        } catch (IOException | GeneralSecurityException e) {
            report.error(
                    "slurmrestd's authority",
                    "It cannot be read (" + e
                            + "). The chart's slurm.caConfigMap must name a ConfigMap and key that hold PEM certificates.");
            return;
        }
        Answer working = null;
        for (String url : config.slurm().urls()) {
            Answer answer = checkUrl(url, http);
            working = working == null ? answer : working;
        }
        if (working == null) {
            report.warning("Slurm", "Its nodes and users are unchecked until a slurmrestd works.");
            return;
        }
        new Coverage(config.defaults().slurm(), served).check(working.nodes(), report);
        checkTenants(tenants, working.survey(), served);
    }

    private @Nullable Answer checkUrl(String url, OkHttpClient http) {
        OperatorConfig.SlurmSettings settings = config.slurm();
        Survey survey = new Survey(
                new Restd(
                        List.of(url),
                        http,
                        config.tokens(InstantSource.system()),
                        settings.maxCallsPerSecond(),
                        new SimpleMeterRegistry()),
                settings.slurmUser());
        String credential = settings.jwtKeyFile() != null ? "key" : "token";
        String subject = "slurmrestd " + url;
        try {
            Survey.Server server = survey.server();
            // A ping succeeds with any token; this does not.
            List<Survey.Node> nodes = survey.nodes();
            report.ok(
                    subject,
                    "Slurm %s, API %s; the %s is accepted"
                            .formatted(server.release(), server.apiVersion(), credential));
            if (url.startsWith("http:")) {
                report.warning(
                        subject,
                        "Tokens cross the network in the clear. Put TLS in front of slurmrestd, and use https in the chart's slurm.urls.");
            }
            return new Answer(survey, nodes);
        } catch (SlurmException e) {
            report.error(subject, e.getMessage() + ". " + remedy(e));
            return null;
        }
    }

    private String remedy(SlurmException e) {
        return switch (e.kind()) {
            case UNREACHABLE, UNANSWERED ->
                "Check that slurmrestd and slurmctld run, that pods can reach this address, and the chart's slurm.urls and slurm.caConfigMap.";
            case UNAUTHENTICATED ->
                config.slurm().jwtKeyFile() != null
                        ? "The Secret that the chart's slurm.jwtKeySecret names must hold the very bytes of jwt_key in slurm.conf, and the clocks must agree."
                        : "Put a fresh `scontrol token username=%s lifespan=SECONDS` into the Secret that the chart's slurm.tokenSecret names."
                                .formatted(config.slurm().slurmUser());
            case UNSUPPORTED -> "Upgrade slurmrestd, or correct the path in the chart's slurm.urls.";
            case REFUSED -> "Check that the chart's slurm.slurmUser is the SlurmUser of slurm.conf.";
        };
    }

    private void checkTenants(List<VisTenant> tenants, Survey survey, List<NodeFitness> served) {
        if (tenants.isEmpty()) {
            report.warning("tenants", "There are none, so no session can start. Create a VisTenant for each user.");
            return;
        }
        boolean enforced = served.stream()
                .anyMatch(node ->
                        node.slurm().getOrDefault(NodeFitness.ENFORCEMENT, "").contains("associations"));
        Set<String> known = accountedUsers(survey);
        int fit = 0;
        for (VisTenant tenant : tenants) {
            String subject = "tenant " + tenant.getMetadata().getName();
            String user = tenant.getSpec().slurmUser();
            Condition unready = tenant.getStatus() == null
                    ? null
                    : tenant.getStatus().conditions().stream()
                            .filter(condition -> condition.type().equals(Condition.READY) && !condition.holds())
                            .findAny()
                            .orElse(null);
            var objection = config.site().objectionTo(user);
            if (objection.isPresent()) {
                report.error(subject, objection.get().message());
            } else if (known != null && !known.contains(user.toLowerCase(Locale.ROOT))) {
                report.problem(
                        enforced,
                        subject,
                        "Slurm's accounting does not know the user %s. Run `sacctmgr add user %s account=ACCOUNT`, or correct the tenant's slurmUser."
                                .formatted(user, user));
            } else if (unready != null) {
                report.warning(subject, String.valueOf(unready.message()));
            } else {
                fit++;
            }
        }
        if (known != null && fit > 0) {
            report.ok("tenants", fit + " whose user Slurm knows");
        }
    }

    private @Nullable Set<String> accountedUsers(Survey survey) {
        try {
            return survey.accountedUsers();
        } catch (SlurmException e) {
            report.warning(
                    "tenants",
                    "Their users are unchecked, since slurmdbd cannot be asked (" + e.getMessage()
                            + "). If the site has one, give it the AuthAltTypes and AuthAltParameters of slurm.conf.");
            return null;
        }
    }
}
