package dev.slurmvis.e2e.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.e2e.support.ApiServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the chart's roles allow, as the API server judges it. */
@ExtendWith(ApiServer.Resolver.class)
class RbacIT {
    private static final String TENANT = "rbac-test";

    private final ApiServer server;

    RbacIT(ApiServer server) {
        this.server = server;
    }

    /** The binding that the operator makes for a tenant's subjects. */
    @BeforeAll
    static void bindTheTenantRole(ApiServer server) {
        server.kubectl()
                .reading("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {name: %1$s, namespace: alice}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: slurmvis-tenant}
                subjects: [{kind: User, name: %1$s}]
                """.formatted(TENANT))
                .run("apply", "--filename=-")
                .output();
    }

    @AfterAll
    static void unbind(ApiServer server) {
        server.kubectl().run("delete", "rolebinding", TENANT, "-n", "alice").output();
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            yes | create vissessions -n alice
            yes | delete vissessions -n alice
            yes | list visprofiles
            no  | patch vissessions --subresource=status -n alice
            no  | update vissessions --subresource=status -n alice
            no  | get vissessions -n bob
            no  | create vistenants
            no  | patch vistenants
            no  | create visprofiles
            no  | get secrets -n bob
            no  | get secrets -n slurmvis
            no  | get secrets -n slurmvis-sessions
            no  | create pods -n alice
            no  | create pods --subresource=exec -n slurmvis-sessions
            """)
    void aTenant(String allowed, String request) {
        assertThat(can(TENANT, request)).isEqualTo(allowed);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            yes | create pods -n slurmvis-sessions
            yes | patch vissessions --subresource=status -n alice
            no  | patch vissessions -n alice
            no  | create vissessions -n alice
            no  | patch vistenants
            no  | create pods -n slurmvis
            no  | create pods -n alice
            no  | get secrets -n slurmvis
            no  | get secrets -n slurmvis-sessions
            no  | get secrets -n alice
            no  | create pods --subresource=exec -n slurmvis-sessions
            no  | patch nodes
            """)
    void anAgent(String allowed, String request) {
        assertThat(can("system:serviceaccount:slurmvis:slurmvis-node-agent", request))
                .isEqualTo(allowed);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            yes | patch vissessions --subresource=status -n alice
            yes | create secrets -n alice
            yes | bind clusterroles/slurmvis-tenant -n alice
            no  | bind clusterroles/cluster-admin -n alice
            no  | list secrets --all-namespaces
            no  | create pods -n slurmvis-sessions
            no  | delete vissessions -n alice
            no  | patch vistenants
            """)
    void theOperator(String allowed, String request) {
        assertThat(can("system:serviceaccount:slurmvis:slurmvis-operator", request))
                .isEqualTo(allowed);
    }

    private String can(String user, String request) {
        var answer = server.kubectl().with("auth", "can-i", "--as", user).run(request.split(" "));
        // kubectl also answers "no" about a resource whose name is misspelled.
        assertThat(answer.stderr()).doesNotContain("doesn't have a resource type");
        return answer.stdout().strip();
    }
}
