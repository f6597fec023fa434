package dev.slurmvis.operator.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slurmvis.api.Links;
import dev.slurmvis.api.Names;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.operator.lifecycle.Explanation;
import dev.slurmvis.operator.lifecycle.Observation.Identity;
import dev.slurmvis.operator.lifecycle.Reason;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Replaceable;
import java.net.HttpURLConnection;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The access Secret in the session's namespace, and the copies that its pods need in theirs. The operator makes the
 * copies so that no agent needs to read a Secret.
 */
public final class KubernetesSecrets implements SessionSecrets {
    private static final Set<String> REGISTRY_TYPES =
            Set.of("kubernetes.io/dockerconfigjson", "kubernetes.io/dockercfg");

    /** VNC uses the first eight characters of a password. These are the ones that nobody misreads. */
    private static final int PASSWORD_LENGTH = 8;

    private static final int TOKEN_BYTES = 32;

    private static final String ALPHABET = "abcdefghijkmnopqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789";

    private final KubernetesClient kubernetes;
    private final String podNamespace;
    private final SecureRandom random = new SecureRandom();

    public KubernetesSecrets(KubernetesClient kubernetes, String podNamespace) {
        this.kubernetes = kubernetes;
        this.podNamespace = podNamespace;
    }

    @Override
    public Optional<Explanation> provide(Identity session, Plan plan, String tokensFor) {
        List<String> pullSecrets =
                plan.app().image() == null ? List.of() : plan.app().imagePullSecrets();
        try {
            for (int i = 0; i < pullSecrets.size(); i++) {
                Secret source = get(session, pullSecrets.get(i));
                // Any other type could be a Secret that the user may not read.
                if (source == null || !REGISTRY_TYPES.contains(source.getType())) {
                    return Optional.of(
                            Reason.PullSecretMissing.because("app.imagePullSecrets names " + pullSecrets.get(i)
                                    + ", but the namespace has no registry Secret of that name. The session starts when it has:"
                                    + " see `kubectl create secret docker-registry`."));
                }
                apply(secret(
                        session, podNamespace, Names.pullSecret(session.uid(), i), source.getType(), source.getData()));
            }
            if (!writeWithNewTokens(session, credentials(session, plan), tokensFor)) {
                return Optional.of(Reason.SecretConflict.because("The Secret " + Names.accessSecret(session.name())
                        + " exists and is not this session's. Delete it, or give the session another name."));
            }
            return Optional.empty();
        } catch (KubernetesClientException e) {
            String said = e.getStatus() == null ? "no answer" : e.getStatus().getMessage();
            return Optional.of(Reason.SecretsUnwritable.because(
                    "The API server did not take the session's Secrets (" + said + "). The operator keeps trying."));
        }
    }

    /** All else comes from the copy, since a tenant may have edited or deleted the access Secret. */
    @Override
    public void renewTokens(Identity session, String tokensFor) {
        Secret copy = kubernetes
                .secrets()
                .inNamespace(podNamespace)
                .withName(Names.podSecret(session.uid()))
                .get();
        if (copy == null || !writeWithNewTokens(session, copy.getData(), tokensFor)) {
            throw new KubernetesClientException("The session's Secret is gone, or another has taken its name");
        }
    }

    /** Pods go by force: the job has ended, so any that are left are on a node whose kubelet will never confirm. */
    @Override
    public void removeLeftovers(Identity session) {
        kubernetes
                .pods()
                .inNamespace(podNamespace)
                .withLabel(Names.SESSION_UID, session.uid())
                .withGracePeriod(0)
                .delete();
        // To find them by label, the API server goes through every session's. Most have only the one.
        var copies = kubernetes.secrets().inNamespace(podNamespace);
        if (copies.withName(Names.pullSecret(session.uid(), 0)).get() != null
                || copies.withName(Names.podSecret(session.uid())).delete().isEmpty()) {
            copies.withLabel(Names.SESSION_UID, session.uid()).delete();
        }
    }

    private boolean writeWithNewTokens(Identity session, Map<String, String> credentials, String tokensFor) {
        Map<String, String> data = new HashMap<>(credentials);
        data.put(Links.TOKEN, token());
        data.put(Links.VIEW_TOKEN, token());
        data.put(Links.STAMP, Base64.getEncoder().encodeToString(tokensFor.getBytes(UTF_8)));
        if (!writeAccess(session, data)) {
            return false;
        }
        apply(secret(session, podNamespace, Names.podSecret(session.uid()), "Opaque", data));
        return true;
    }

    /** Never takes over a stranger's Secret, which the tenant's role would then let them read. */
    private boolean writeAccess(Identity session, Map<String, String> passwords) {
        Secret access = access(session, passwords);
        try {
            kubernetes.resource(access).create();
        } catch (KubernetesClientException e) {
            Secret existing = e.getCode() == HttpURLConnection.HTTP_CONFLICT
                    ? get(session, access.getMetadata().getName())
                    : null;
            if (existing == null) {
                throw e;
            }
            if (!session.name().equals(existing.getMetadata().getLabels().get(Names.SESSION_NAME))) {
                return false;
            }
            access.getMetadata().setResourceVersion(existing.getMetadata().getResourceVersion());
            kubernetes.resource(access).update();
        }
        return true;
    }

    /** Most are new, and creating costs the API server a good deal less than applying. */
    private void apply(Secret copy) {
        kubernetes.resource(copy).createOr(Replaceable::update);
    }

    private @Nullable Secret get(Identity session, String name) {
        return kubernetes
                .secrets()
                .inNamespace(session.namespace())
                .withName(name)
                .get();
    }

    static Secret access(Identity session, Map<String, String> passwords) {
        Secret access = secret(session, session.namespace(), Names.accessSecret(session.name()), "Opaque", passwords);
        access.getMetadata()
                .setOwnerReferences(List.of(new OwnerReferenceBuilder()
                        .withApiVersion(HasMetadata.getApiVersion(VisSession.class))
                        .withKind(HasMetadata.getKind(VisSession.class))
                        .withName(session.name())
                        .withUid(session.uid())
                        .withController(true)
                        .build()));
        return access;
    }

    static Secret secret(Identity session, String namespace, String name, String type, Map<String, String> data) {
        return new SecretBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName(name)
                .withLabels(Names.labels(session.namespace(), session.name(), session.uid()))
                .endMetadata()
                .withType(type)
                .withData(data)
                .build();
    }

    /** In base64, as a Secret holds them. */
    private Map<String, String> credentials(Identity session, Plan plan) {
        Map<String, String> values = new HashMap<>(Map.of(Names.PASSWORD, password(), Names.VIEW_PASSWORD, password()));
        if (plan.paraview() != null && plan.isServer()) {
            // Zero means "no id" to ParaView, and its handshake has no sign.
            int connectId = random.nextInt(1, Integer.MAX_VALUE);
            values.put(Names.CONNECT_ID, Integer.toString(connectId));
            values.put(Names.SERVER_FILE, ServerFile.of(session, plan.paraview(), connectId));
        }
        values.replaceAll((key, text) -> Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
        return values;
    }

    /** Text that is safe in a URL, and that in base64 again, as a Secret holds it. */
    private String token() {
        byte[] bytes = new byte[TOKEN_BYTES];
        random.nextBytes(bytes);
        return Base64.getEncoder()
                .encodeToString(Base64.getUrlEncoder().withoutPadding().encode(bytes));
    }

    private String password() {
        StringBuilder password = new StringBuilder();
        random.ints(PASSWORD_LENGTH, 0, ALPHABET.length()).forEach(index -> password.append(ALPHABET.charAt(index)));
        return password.toString();
    }
}
