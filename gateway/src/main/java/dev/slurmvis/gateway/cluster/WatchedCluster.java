package dev.slurmvis.gateway.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.Links;
import dev.slurmvis.api.Names;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.ViewerStatus;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.daemon.LeanStore;
import dev.slurmvis.daemon.StatusPart;
import dev.slurmvis.daemon.Watches;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeAddress;
import io.fabric8.kubernetes.api.model.NodeStatusBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Three watches: the sessions, the copies of their Secrets, and the nodes. */
public final class WatchedCluster implements Cluster {
    private final KubernetesClient kubernetes;
    private final String sessionsNamespace;
    private final Subscriptions subscriptions = new Subscriptions();
    private final SharedIndexInformer<VisSession> sessions;
    private final SharedIndexInformer<Secret> secrets;
    private final SharedIndexInformer<Node> nodes;

    public WatchedCluster(KubernetesClient kubernetes, String sessionsNamespace) {
        this.kubernetes = kubernetes;
        this.sessionsNamespace = sessionsNamespace;
        sessions = watch(kubernetes.resources(VisSession.class).inAnyNamespace(), session -> session.setSpec(null));
        secrets = watch(
                kubernetes
                        .secrets()
                        .inNamespace(sessionsNamespace)
                        .withLabel(Names.SESSION_UID)
                        .withField("type", "Opaque"),
                secret -> {});
        nodes = watch(kubernetes.nodes(), node -> {
            node.setMetadata(new ObjectMetaBuilder()
                    .withName(node.getMetadata().getName())
                    .withResourceVersion(node.getMetadata().getResourceVersion())
                    .build());
            node.setStatus(new NodeStatusBuilder()
                    .withAddresses(node.getStatus().getAddresses())
                    .build());
        });
    }

    /** Returns when the caches are full, however long the API server takes. */
    public void start() {
        CompletableFuture.allOf(
                        Watches.start(sessions, this::announce).toCompletableFuture(),
                        Watches.start(secrets, this::announceOwner).toCompletableFuture(),
                        Watches.start(nodes, node -> {}).toCompletableFuture())
                .join();
    }

    /** False once a watch has given up for good, which an outage alone never makes it do. */
    public boolean isWatching() {
        return sessions.isRunning() && secrets.isRunning() && nodes.isRunning();
    }

    @Override
    public Optional<Snapshot> session(SessionKey key) {
        return Optional.ofNullable(sessions.getStore().getByKey(Cache.namespaceKeyFunc(key.namespace(), key.name())))
                .map(session -> new Snapshot(
                        key,
                        session.getMetadata().getUid(),
                        session.getMetadata().getAnnotations(),
                        requireNonNullElse(session.getStatus(), SessionStatus.EMPTY)));
    }

    @Override
    public Optional<Credentials> credentials(String sessionUid) {
        return Optional.ofNullable(secrets.getStore()
                        .getByKey(Cache.namespaceKeyFunc(sessionsNamespace, Names.podSecret(sessionUid))))
                .map(secret -> new Credentials(
                        text(secret.getData(), Links.STAMP),
                        text(secret.getData(), Links.TOKEN),
                        text(secret.getData(), Links.VIEW_TOKEN),
                        text(secret.getData(), Names.PASSWORD),
                        text(secret.getData(), Names.VIEW_PASSWORD)));
    }

    @Override
    public List<String> addressesOf(String name) {
        Node node = nodes.getStore().getByKey(name);
        return node == null
                ? List.of()
                : node.getStatus().getAddresses().stream()
                        .map(NodeAddress::getAddress)
                        .toList();
    }

    @Override
    public Runnable subscribe(SessionKey key, Runnable onChange) {
        return subscriptions.add(key, onChange);
    }

    @Override
    public void write(Snapshot session, ViewerStatus viewer) {
        new StatusPart(kubernetes, "slurmvis-gateway")
                .apply(session.key().namespace(), session.key().name(), session.uid(), SessionStatus.ofViewer(viewer));
    }

    private static <T extends HasMetadata> SharedIndexInformer<T> watch(Informable<T> kind, Consumer<T> trim) {
        return kind.withLimit(LeanStore.PAGE).runnableInformer(0).itemStore(new LeanStore<>(trim));
    }

    private void announce(VisSession session) {
        subscriptions.announce(new SessionKey(
                session.getMetadata().getNamespace(), session.getMetadata().getName()));
    }

    private void announceOwner(Secret secret) {
        Map<String, String> labels = secret.getMetadata().getLabels();
        subscriptions.announce(new SessionKey(
                labels.getOrDefault(Names.SESSION_NAMESPACE, ""), labels.getOrDefault(Names.SESSION_NAME, "")));
    }

    private static String text(Map<String, String> data, String key) {
        return new String(Base64.getDecoder().decode(data.getOrDefault(key, "")), UTF_8);
    }
}
