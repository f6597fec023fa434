package dev.slurmvis.operator.session;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.Names;
import dev.slurmvis.api.ProfileSpec;
import dev.slurmvis.api.SessionSpec;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.TenantSpec;
import dev.slurmvis.api.VisProfile;
import dev.slurmvis.api.VisSession;
import dev.slurmvis.api.VisTenant;
import dev.slurmvis.operator.lifecycle.Decider;
import dev.slurmvis.operator.lifecycle.Decision;
import dev.slurmvis.operator.lifecycle.Observation;
import dev.slurmvis.operator.lifecycle.Observation.Identity;
import dev.slurmvis.operator.lifecycle.Predecessors;
import dev.slurmvis.operator.plan.Planner;
import dev.slurmvis.operator.tenant.AccessSecrets;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.MDC;

/**
 * Observe, decide, store, act. It never waits for Slurm: actions run elsewhere and wake the session when they are done,
 * so a frozen controller delays nobody's {@code Ready}.
 */
@ControllerConfiguration(name = "session", generationAwareEventProcessing = false, triggerReconcilerOnAllEvents = true)
public final class SessionReconciler implements Reconciler<VisSession> {
    public static final int THREADS = 8;

    private static final String FINALIZER = Names.GROUP + "/job";
    private static final String TENANTS = "tenants";
    private static final String PROFILES = "profiles";
    private static final String PREDECESSORS = "predecessors";

    private final Decider decider;
    private final Sessions sessions;
    private final JobPoller poller;
    private final Errands errands;
    private final Reporter reporter;
    private final AccessSecrets accessSecrets;
    private final InstantSource clock;
    private final Map<String, Seats> seatsByNamespace = new ConcurrentHashMap<>();
    private final Turns turns = new Turns(THREADS / 2);

    public SessionReconciler(
            Decider decider,
            Sessions sessions,
            JobPoller poller,
            Errands errands,
            Reporter reporter,
            AccessSecrets accessSecrets,
            InstantSource clock) {
        this.decider = decider;
        this.sessions = sessions;
        this.poller = poller;
        this.errands = errands;
        this.reporter = reporter;
        this.accessSecrets = accessSecrets;
        this.clock = clock;
    }

    @Override
    public List<EventSource<?, VisSession>> prepareEventSources(EventSourceContext<VisSession> context) {
        IndexerResourceCache<VisSession> cache = context.getPrimaryCache();
        cache.addIndexer(TENANTS, session -> List.of(session.getMetadata().getNamespace()));
        cache.addIndexer(
                PROFILES,
                session -> Planner.profileName(specOf(session)).stream().toList());
        cache.addIndexer(
                PREDECESSORS,
                session -> Predecessors.namedBy(specOf(session)).stream()
                        .map(name -> session.getMetadata().getNamespace() + "/" + name)
                        .toList());
        accessSecrets.readFrom(namespace -> cache.byIndex(TENANTS, namespace));
        reporter.countSessions(
                () -> sessions.all().isEmpty() ? Stream.empty() : cache.list().map(SessionReconciler::statusOf));
        return List.of(
                sessions.wakeUps,
                namedBySessions(VisTenant.class, TENANTS, context),
                namedBySessions(VisProfile.class, PROFILES, context));
    }

    @Override
    public UpdateControl<VisSession> reconcile(VisSession session, Context<VisSession> context) {
        String namespace = session.getMetadata().getNamespace();
        String name = session.getMetadata().getName();
        if (!context.isPrimaryResourceDeleted() && !turns.enter(namespace, name)) {
            return UpdateControl.noUpdate();
        }
        try {
            return takeTurn(session, context);
        } finally {
            turns.leave(namespace, name).ifPresent(next -> sessions.wake(namespace, next));
        }
    }

    private UpdateControl<VisSession> takeTurn(VisSession session, Context<VisSession> context) {
        ObjectMeta meta = session.getMetadata();
        Memory memory = sessions.of(new Identity(meta.getNamespace(), meta.getName(), meta.getUid()), clock.instant());
        try (var named = MDC.putCloseable("session", meta.getNamespace() + "/" + meta.getName())) {
            tellSuccessors(session, memory, context);
            if (context.isPrimaryResourceDeleted()) {
                forget(session, memory, context);
            } else if (versionOf(session) >= memory.writtenVersion) {
                return step(session, memory, context)
                        .map(time -> UpdateControl.<VisSession>noUpdate()
                                .rescheduleAfter(Math.max(1, time.toEpochMilli() - clock.millis() + 1)))
                        .orElseGet(UpdateControl::noUpdate);
            }
        } catch (KubernetesClientException e) {
            // Someone else has changed or deleted the session, and that event is on its way.
            if (e.getCode() != HttpURLConnection.HTTP_CONFLICT && e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                throw e;
            }
        }
        return UpdateControl.noUpdate();
    }

    /** Once for each version, or sessions that wait for each other would wake each other for ever. */
    private void tellSuccessors(VisSession session, Memory memory, Context<VisSession> context) {
        if (memory.announcedVersion != versionOf(session) || context.isPrimaryResourceDeleted()) {
            memory.announcedVersion = versionOf(session);
            String namespace = memory.identity.namespace();
            context.getPrimaryCache()
                    .byIndex(PREDECESSORS, namespace + "/" + memory.identity.name())
                    .forEach(successor ->
                            sessions.wake(namespace, successor.getMetadata().getName()));
        }
    }

    private static Predecessors.Peer asPeer(VisSession session) {
        SessionStatus status = statusOf(session);
        return new Predecessors.Peer(
                Predecessors.namedBy(specOf(session)),
                status,
                session.getMetadata().getGeneration().equals(status.observedGeneration()));
    }

    /** Returns when to look again, if no event comes first. */
    private Optional<Instant> step(VisSession session, Memory memory, Context<VisSession> context) {
        KubernetesClient kubernetes = context.getClient();
        SessionStatus before = statusOf(session);
        if (before.secretName() != null && !memory.secretAnnounced) {
            memory.secretAnnounced = true;
            accessSecrets.changedIn(memory.identity.namespace());
        }
        Decision decision = decide(session, memory, context);
        memory.settled = decision.settled();
        if (session.isMarkedForDeletion() && decision.settled()) {
            if (session.removeFinalizer(FINALIZER)) {
                storeFinalizers(session, memory, kubernetes);
            }
            return Optional.empty();
        }
        // A mere record needs no operator to be deleted, so it holds up no namespace after an uninstall.
        boolean record = decision.settled()
                && decision.status().phase() != null
                && decision.status().phase().finished();
        if (record
                ? decision.status().equals(before) && session.removeFinalizer(FINALIZER)
                : !session.isMarkedForDeletion() && session.addFinalizer(FINALIZER)) {
            storeFinalizers(session, memory, kubernetes);
        }
        if (!decision.status().equals(before)) {
            // The write is conditional on the version that was read. So it never overwrites an agent's entry, and of
            // two operators only one gets to submit an attempt.
            session.setStatus(decision.status());
            memory.writtenVersion = versionOf(kubernetes.resource(session).updateStatus());
        }
        poller.follow(memory, decision);
        Optional<Instant> repeatAt = errands.pursue(memory, decision.actions());
        reporter.changed(session, before, decision.status(), clock.instant());
        return Stream.concat(repeatAt.stream(), Stream.ofNullable(decision.wakeAt()))
                .min(Comparator.naturalOrder());
    }

    private Decision decide(VisSession session, Memory memory, Context<VisSession> context) {
        SessionSpec spec = specOf(session);
        TenantSpec tenant = cached(context, VisTenant.class, memory.identity.namespace())
                .map(VisTenant::getSpec)
                .orElse(null);
        ProfileSpec profile = Planner.profileName(spec)
                .flatMap(name -> cached(context, VisProfile.class, name))
                .map(VisProfile::getSpec)
                .orElse(null);
        Seats seats = seatsOf(session, context);
        Decision decision;
        List<String> admitted;
        synchronized (seats) {
            decision = decider.decide(new Observation(
                    clock.instant(),
                    memory.identity,
                    session.getMetadata().getGeneration(),
                    session.isMarkedForDeletion(),
                    session.getMetadata().getAnnotations(),
                    spec,
                    statusOf(session),
                    tenant,
                    profile,
                    Predecessors.gather(
                            spec,
                            name -> context.getPrimaryCache()
                                    .get(new ResourceID(name, memory.identity.namespace()))
                                    .map(SessionReconciler::asPeer)),
                    seats.hasRoomFor(session, tenant == null ? null : tenant.maxSessions()),
                    poller.outage(),
                    memory.results()));
            admitted = seats.note(session, decision.status());
        }
        admitted.forEach(name -> sessions.wake(memory.identity.namespace(), name));
        return decision;
    }

    /** The session is gone. If its finalizer was removed by force, the {@link Caretaker} ends its job. */
    private void forget(VisSession session, Memory memory, Context<VisSession> context) {
        sessions.forget(memory);
        accessSecrets.changedIn(memory.identity.namespace());
        Seats seats = seatsOf(session, context);
        List<String> admitted;
        synchronized (seats) {
            admitted = seats.note(session, SessionStatus.EMPTY);
        }
        admitted.forEach(name -> sessions.wake(memory.identity.namespace(), name));
    }

    private Seats seatsOf(VisSession session, Context<VisSession> context) {
        return seatsByNamespace.computeIfAbsent(
                session.getMetadata().getNamespace(),
                namespace -> new Seats(context.getPrimaryCache().byIndex(TENANTS, namespace).stream()));
    }

    /** A patch of the metadata alone: writing the whole resource back could change the spelling of its spec. */
    private static void storeFinalizers(VisSession session, Memory memory, KubernetesClient kubernetes) {
        ObjectMeta meta = session.getMetadata();
        String patch = kubernetes
                .getKubernetesSerialization()
                .asJson(Map.of(
                        "metadata",
                        Map.of("finalizers", meta.getFinalizers(), "resourceVersion", meta.getResourceVersion())));
        VisSession stored = kubernetes.resource(session).patch(PatchContext.of(PatchType.JSON_MERGE), patch);
        if (stored != null) {
            meta.setResourceVersion(stored.getMetadata().getResourceVersion());
            memory.writtenVersion = versionOf(stored);
        }
    }

    /** Watches a cluster-wide kind, and wakes the sessions that name the changed object. */
    private static <T extends HasMetadata> InformerEventSource<T, VisSession> namedBySessions(
            Class<T> kind, String index, EventSourceContext<VisSession> context) {
        return new InformerEventSource<>(
                InformerEventSourceConfiguration.from(kind, VisSession.class)
                        .withSecondaryToPrimaryMapper(changed ->
                                context
                                        .getPrimaryCache()
                                        .byIndex(index, changed.getMetadata().getName())
                                        .stream()
                                        .map(ResourceID::fromResource)
                                        .collect(Collectors.toSet()))
                        // Without one, the SDK would keep an index of its own.
                        .withPrimaryToSecondaryMapper((VisSession session) -> Set.of())
                        .build(),
                context);
    }

    private static <T extends HasMetadata> Optional<T> cached(Context<VisSession> context, Class<T> kind, String name) {
        var source = (InformerEventSource<T, VisSession>)
                context.eventSourceRetriever().getEventSourceFor(kind);
        return source.get(new ResourceID(name));
    }

    private static SessionSpec specOf(VisSession session) {
        return requireNonNullElse(session.getSpec(), SessionSpec.EMPTY);
    }

    private static SessionStatus statusOf(VisSession session) {
        return requireNonNullElse(session.getStatus(), SessionStatus.EMPTY);
    }

    private static long versionOf(VisSession session) {
        return Long.parseLong(session.getMetadata().getResourceVersion());
    }
}
