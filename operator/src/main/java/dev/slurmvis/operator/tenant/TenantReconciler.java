package dev.slurmvis.operator.tenant;

import dev.slurmvis.api.Condition;
import dev.slurmvis.api.TenantStatus;
import dev.slurmvis.api.VisTenant;
import dev.slurmvis.operator.lifecycle.Conditions;
import dev.slurmvis.operator.lifecycle.Explanation;
import dev.slurmvis.operator.lifecycle.Reason;
import dev.slurmvis.operator.lifecycle.Site;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.rate.RateLimited;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Keeps a tenant's roles in step with its subjects and its sessions. */
@ControllerConfiguration(name = "tenant")
// The role lists every session, so a rush of them would have it written without a pause.
@RateLimited(maxReconciliations = 3, within = 1, unit = TimeUnit.SECONDS)
public final class TenantReconciler implements Reconciler<VisTenant> {
    private final Site site;
    private final String sessionsRole;
    private final AccessSecrets accessSecrets;
    private final InstantSource clock;

    /** {@code sessionsRole} is the chart's ClusterRole for managing sessions. */
    public TenantReconciler(Site site, String sessionsRole, AccessSecrets accessSecrets, InstantSource clock) {
        this.site = site;
        this.sessionsRole = sessionsRole;
        this.accessSecrets = accessSecrets;
        this.clock = clock;
    }

    @Override
    public List<EventSource<?, VisTenant>> prepareEventSources(EventSourceContext<VisTenant> context) {
        var namespaces = InformerEventSourceConfiguration.from(Namespace.class, VisTenant.class)
                .withSecondaryToPrimaryMapper(namespace -> Set.of(ResourceID.fromResource(namespace)))
                .build();
        return List.of(new InformerEventSource<>(namespaces, context), accessSecrets.changes);
    }

    @Override
    public UpdateControl<VisTenant> reconcile(VisTenant tenant, Context<VisTenant> context) {
        String name = tenant.getMetadata().getName();
        boolean hasNamespace = context.getSecondaryResource(Namespace.class)
                .filter(found -> !found.isMarkedForDeletion())
                .isPresent();
        if (hasNamespace) {
            for (HasMetadata object : new TenantAccess(tenant, sessionsRole, accessSecrets.in(name)).objects()) {
                context.getClient().resource(object).forceConflicts().serverSideApply();
            }
        }
        TenantStatus status = statusOf(tenant, hasNamespace);
        if (status.equals(tenant.getStatus())) {
            return UpdateControl.noUpdate();
        }
        VisTenant patch = new VisTenant();
        patch.setMetadata(new ObjectMetaBuilder().withName(name).build());
        patch.setStatus(status);
        return UpdateControl.patchStatus(patch);
    }

    private TenantStatus statusOf(VisTenant tenant, boolean hasNamespace) {
        long generation = tenant.getMetadata().getGeneration();
        String user = tenant.getSpec().slurmUser();
        Conditions conditions = new Conditions(
                tenant.getStatus() == null ? List.of() : tenant.getStatus().conditions(), generation, clock.instant());
        Optional<Explanation> objection = site.objectionTo(user);
        if (objection.isPresent()) {
            conditions.set(Condition.READY, false, objection.get()).set(Condition.STALLED, true, objection.get());
        } else if (hasNamespace) {
            conditions.set(
                    Condition.READY, true, Reason.Ready.because("Sessions in this namespace run as " + user + "."));
        } else {
            Explanation why = Reason.NamespaceMissing.because(
                    "There is no namespace " + tenant.getMetadata().getName() + " yet.");
            conditions.set(Condition.READY, false, why).set(Condition.RECONCILING, true, why);
        }
        return new TenantStatus(generation, conditions.list());
    }
}
