package dev.slurmvis.agent.pod;

import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.host.ProcFs;
import dev.slurmvis.api.Names;
import dev.slurmvis.daemon.Watches;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The session pods of this node. */
public final class SessionPods {
    private static final Set<Integer> REFUSALS = Set.of(400, 403, 404, 422);
    private static final int ALREADY_EXISTS = 409;

    private final KubernetesClient kubernetes;
    private final String namespace;
    private final String node;
    private final SharedIndexInformer<Pod> informer;
    private volatile @Nullable Boolean strictGroups;

    public SessionPods(KubernetesClient kubernetes, String namespace, String node) {
        this.kubernetes = kubernetes;
        this.namespace = namespace;
        this.node = node;
        informer = kubernetes
                .pods()
                .inNamespace(namespace)
                .withLabel(Names.SESSION_UID)
                .withField("spec.nodeName", node)
                .runnableInformer(0);
    }

    public void watch(Consumer<Pod> onChange) {
        var unused = Watches.start(informer, onChange);
    }

    /** False once the informer has given up, which an outage of the API server does not make it do. */
    public boolean isWatching() {
        return !informer.stopped().toCompletableFuture().isDone();
    }

    public Optional<Pod> find(String name) {
        return Optional.ofNullable(informer.getStore().getByKey(Cache.namespaceKeyFunc(namespace, name)));
    }

    /** Whether the pod's check-in, and so its job, is still there. */
    public static boolean hasJob(Pod pod, ProcFs proc) {
        String mark = pod.getMetadata().getAnnotations().getOrDefault(SessionPod.CHECK_IN, "");
        return mark.matches("\\d{1,9}@\\d+")
                && proc.find(Integer.parseInt(mark.split("@", -1)[0]))
                        .map(SessionPod::mark)
                        .filter(mark::equals)
                        .isPresent();
    }

    public void create(SessionPod pod) throws SessionFailure {
        Pod built = pod.build(node, supportsStrictGroups());
        try {
            kubernetes.resource(built).create();
        } catch (KubernetesClientException e) {
            if (REFUSALS.contains(e.getCode()) && !isStillStarting(e)) {
                throw new SessionFailure(
                        NodeReason.PodRejected,
                        "Kubernetes refused the session's pod. Tell an administrator: "
                                + (e.getStatus() == null
                                        ? e.getMessage()
                                        : e.getStatus().getMessage()));
            }
            if (e.getCode() != ALREADY_EXISTS) {
                throw e;
            }
        }
    }

    /** An API server that has just started forbids everything until it has read its roles and policies. */
    private static boolean isStillStarting(KubernetesClientException e) {
        return Stream.of("not yet ready to handle request", "cannot create resource")
                .anyMatch(String.valueOf(e.getMessage())::contains);
    }

    /** Its job is over and Slurm has killed its payloads, so there is nothing to wait for. */
    public void delete(String name) {
        kubernetes
                .pods()
                .inNamespace(namespace)
                .withName(name)
                .withGracePeriod(0)
                .delete();
    }

    /** The kubelet rejects a pod that asks for this from a runtime that lacks it. */
    public boolean supportsStrictGroups() {
        Boolean known = strictGroups;
        if (known == null) {
            var features =
                    kubernetes.nodes().withName(node).require().getStatus().getFeatures();
            known = features != null && Boolean.TRUE.equals(features.getSupplementalGroupsPolicy());
            strictGroups = known;
        }
        return known;
    }
}
