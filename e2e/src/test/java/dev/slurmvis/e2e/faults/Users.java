package dev.slurmvis.e2e.faults;

import dev.slurmvis.api.Names;
import dev.slurmvis.api.Phase;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.e2e.support.Lab;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;

/** Keeps sessions in every phase while things go wrong, and remembers which of them it has given cause to end. */
final class Users implements AutoCloseable {
    static final String LABEL = "slurmvis.test/faults";

    private static final String HEADLESS = "display: {backend: EGL, vnc: false}, ";
    private static final int MOST = 6;
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

    enum Kind {
        DESKTOP("display: {resolution: 800x600}"),
        IMAGE(HEADLESS + "app: {image: '" + Lab.APP_IMAGE + "', command: [sleep, infinity]}"),
        /** Leaves a daemon behind. */
        DAEMONISING(HEADLESS + "app: {image: '" + Lab.APP_IMAGE
                + "', script: \"(trap '' HUP; setsid sleep infinity &); sleep infinity\"}"),
        ON_HOST(HEADLESS + "app: {command: [sleep, infinity]}"),
        SHORT(HEADLESS + "app: {image: '" + Lab.APP_IMAGE + "', command: [sleep, '1']}"),
        /** Asks for more time than the partition has. */
        WAITING("slurm: {timeLimit: 3d}");

        final String spec;

        Kind(String spec) {
            this.spec = spec;
        }
    }

    enum Blow {
        DELETE,
        STOP,
        RUN_AGAIN,
        SIGKILL,
        DELETE_POD,
        DELETE_SECRET,
        FORCE_FINALIZER
    }

    /** By name. What is here may have ended, and nothing else may. */
    final Set<String> excused = new HashSet<>();

    private final Lab lab;
    private final Random random;
    private final KubernetesClient impatient;
    private int made;

    Users(Lab lab, Random random) {
        this.lab = lab;
        this.random = random;
        impatient = new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(lab.kubernetes().getConfiguration())
                        .withRequestTimeout(1000)
                        .withRequestRetryBackoffLimit(0)
                        .build())
                .build();
    }

    /** Does one thing, if the API server lets it, and says what. */
    String act() {
        // Drawn first, so that a seed gives the same draws whatever the cluster answers.
        Kind kind = Kind.values()[random.nextInt(Kind.values().length)];
        Blow blow = Blow.values()[random.nextInt(Blow.values().length)];
        int pick = random.nextInt(1000);
        boolean creates = random.nextInt(5) < 3;
        try {
            List<VisSession> mine = impatient
                    .resources(VisSession.class)
                    .inAnyNamespace()
                    .withLabel(LABEL)
                    .list()
                    .getItems();
            List<VisSession> live = mine.stream()
                    .filter(each -> !each.isMarkedForDeletion() && !isFinished(each))
                    .toList();
            if (live.isEmpty() || (creates && live.size() < MOST)) {
                return create(kind, pick % 2 == 0 ? "alice" : "bob");
            }
            return strike(blow, live.get(pick % live.size()));
        } catch (KubernetesClientException e) {
            return "no answer from the API server";
        }
    }

    String create(Kind kind, String namespace) {
        String name = kind.name().toLowerCase(Locale.ROOT).replace('_', '-') + "-" + made++;
        if (kind == Kind.SHORT) {
            excused.add(name);
        }
        impatient.resource("""
                apiVersion: slurmvis.dev/v1alpha1
                kind: VisSession
                metadata: {name: %s, namespace: %s, labels: {%s: "true"}}
                spec: {%s}""".formatted(name, namespace, LABEL, kind.spec)).create();
        return "create " + name;
    }

    private String strike(Blow blow, VisSession session) {
        String name = session.getMetadata().getName();
        String namespace = session.getMetadata().getNamespace();
        Resource<VisSession> resource = resource(session);
        if (blow != Blow.DELETE_SECRET) {
            excused.add(name);
        }
        switch (blow) {
            case DELETE -> resource.delete();
            case STOP -> resource.patch(MERGE, "{\"spec\": {\"stopped\": true}}");
            case RUN_AGAIN -> runAgain(session);
            case SIGKILL -> {
                var job = session.getStatus().job();
                if (job != null && job.id() != null) {
                    lab.login().run("timeout 1 scancel --full --signal=KILL " + job.id());
                }
            }
            case DELETE_POD ->
                impatient
                        .pods()
                        .inNamespace(Lab.SESSIONS_NAMESPACE)
                        .withLabel(Names.SESSION_NAME, name)
                        .delete();
            case DELETE_SECRET ->
                impatient
                        .secrets()
                        .inNamespace(namespace)
                        .withName(Names.accessSecret(name))
                        .delete();
            case FORCE_FINALIZER -> {
                resource.delete();
                resource.patch(MERGE, "{\"metadata\": {\"finalizers\": null}}");
            }
        }
        return blow + " " + name + " (" + session.getStatus().phase() + ")";
    }

    void runAgain(VisSession session) {
        resource(session).patch(MERGE, "{\"spec\": {\"run\": %d}}".formatted(++made + 1));
    }

    private Resource<VisSession> resource(VisSession session) {
        return impatient
                .resources(VisSession.class)
                .inNamespace(session.getMetadata().getNamespace())
                .withName(session.getMetadata().getName());
    }

    static boolean isFinished(VisSession session) {
        Phase phase = session.getStatus().phase();
        return phase != null && phase.finished();
    }

    void deleteAll() {
        lab.kubectl("delete", "vis", "--all-namespaces", "--selector=" + LABEL, "--timeout=90s")
                .output();
    }

    void deleteFinished(List<VisSession> sessions) {
        sessions.stream()
                .filter(Users::isFinished)
                .forEach(session -> lab.kubernetes().resource(session).delete());
    }

    @Override
    public void close() {
        impatient.close();
    }
}
