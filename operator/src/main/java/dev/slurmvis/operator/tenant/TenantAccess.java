package dev.slurmvis.operator.tenant;

import static java.util.Objects.requireNonNullElse;

import dev.slurmvis.api.TenantSpec;
import dev.slurmvis.api.VisTenant;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.rbac.PolicyRuleBuilder;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBuilder;
import io.fabric8.kubernetes.api.model.rbac.Subject;
import java.util.List;

/** The RBAC objects of one tenant. They are the tenant's children, so they go when it goes. */
record TenantAccess(VisTenant tenant, String sessionsRole, List<String> accessSecrets) {
    private static final String RBAC = "rbac.authorization.k8s.io";
    private static final String SECRETS = "slurmvis-access-secrets";

    List<HasMetadata> objects() {
        return List.of(
                binding("slurmvis-sessions", "ClusterRole", sessionsRole),
                secretsRole(),
                binding(SECRETS, "Role", SECRETS));
    }

    /** RBAC cannot select by label or prefix, so the role lists each Secret by name. */
    private Role secretsRole() {
        RoleBuilder role = new RoleBuilder().withMetadata(metadata(SECRETS));
        // A rule without names would grant every Secret.
        if (!accessSecrets.isEmpty()) {
            role.addToRules(new PolicyRuleBuilder()
                    .withApiGroups("")
                    .withResources("secrets")
                    .withResourceNames(accessSecrets)
                    .withVerbs("get")
                    .build());
        }
        return role.build();
    }

    private RoleBinding binding(String name, String roleKind, String role) {
        return new RoleBindingBuilder()
                .withMetadata(metadata(name))
                .withNewRoleRef(RBAC, roleKind, role)
                .withSubjects(requireNonNullElse(tenant.getSpec().subjects(), List.<TenantSpec.Subject>of()).stream()
                        .map(this::subject)
                        .toList())
                .build();
    }

    private Subject subject(TenantSpec.Subject subject) {
        return subject.kind() == TenantSpec.Kind.ServiceAccount
                ? new Subject(
                        null,
                        subject.kind().name(),
                        subject.name(),
                        requireNonNullElse(
                                subject.namespace(), tenant.getMetadata().getName()))
                : new Subject(RBAC, subject.kind().name(), subject.name(), null);
    }

    private ObjectMeta metadata(String name) {
        return new ObjectMetaBuilder()
                .withNamespace(tenant.getMetadata().getName())
                .withName(name)
                .addNewOwnerReference()
                .withApiVersion(tenant.getApiVersion())
                .withKind(tenant.getKind())
                .withName(tenant.getMetadata().getName())
                .withUid(tenant.getMetadata().getUid())
                .withController(true)
                .endOwnerReference()
                .build();
    }
}
