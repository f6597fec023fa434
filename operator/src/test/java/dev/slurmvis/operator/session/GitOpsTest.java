package dev.slurmvis.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmvis.api.Condition;
import dev.slurmvis.api.NodeStatus.State;
import dev.slurmvis.api.Phase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.compiler.LuaC;
import org.luaj.vm2.lib.BaseLib;

/** What Flux and Argo CD make of the statuses that the operator writes. */
class GitOpsTest {
    @ParameterizedTest
    @CsvSource({
        "Pending, Ready=False Reconciling=True, Progressing",
        "Queued, Ready=False Reconciling=True, Progressing",
        "Starting, Ready=False Reconciling=True, Progressing",
        "Suspended, Ready=False Reconciling=True, Suspended",
        "Running, Ready=True, Healthy",
        "Failed, Ready=False Stalled=True Finished=True, Degraded",
        "Completed, Finished=True, Healthy",
        "Stopped, Finished=True, Suspended"
    })
    void eachPhaseHasItsConditionsAndItsHealth(Phase phase, String conditions, String health) throws IOException {
        World world = in(phase);

        assertThat(world.status.phase()).isEqualTo(phase);
        assertThat(world.status.conditions())
                .allMatch(condition -> condition.observedGeneration() == world.generation)
                .filteredOn(condition -> !condition.type().equals(Condition.UP_TO_DATE))
                .extracting(condition -> condition.type() + "=" + condition.status())
                .containsExactly(conditions.split(" "));
        assertThat(argoHealth(world.generation, world.status)).isEqualTo(health + ": " + world.status.message());
        assertThat(argoHealth(world.generation + 1, world.status)).startsWith("Progressing");
    }

    @Test
    void aSessionThatTheOperatorHasNotSeenIsProgressing() throws IOException {
        assertThat(argoHealth(1, Map.of("observedGeneration", -1))).startsWith("Progressing");
    }

    @Test
    void aTransitionTimeMovesOnlyWithTheStatus() {
        World world = World.queued("{}");
        Instant created = world.now;
        world.job().reason = "Priority";

        assertThat(world.pass(10).is("Queued/WaitingForPriority").status.conditions())
                .extracting(Condition::lastTransitionTime)
                .containsOnly(created);
        assertThat(world.start().status.condition(Condition.READY).orElseThrow().lastTransitionTime())
                .isEqualTo(world.now);
    }

    private static World in(Phase phase) {
        World world = World.running("{}");
        switch (phase) {
            case Pending -> world = World.queued("profile: nowhere");
            case Queued -> world.job().requeue();
            case Starting -> world.report(State.Starting, "PullingImage");
            case Suspended -> world.job().state = "SUSPENDED";
            case Failed -> world.job().end("NODE_FAIL", 0);
            case Completed -> world.job().end("TIMEOUT", 0);
            case Stopped -> world.edit("stopped: true");
            case Running -> {}
        }
        return world.pass(2);
    }

    /** Runs the shipped check with the base library alone, as Argo CD does by default. */
    private static String argoHealth(long generation, Object status) throws IOException {
        JsonNode patch = World.JSON.unmarshal(
                Files.readString(Path.of("../examples/gitops/argocd/argocd-cm.yaml")), JsonNode.class);
        String check = patch.get("data")
                .get("resource.customizations.health.slurmvis.dev_VisSession")
                .asText();
        Globals lua = new Globals();
        new BaseLib().call(LuaValue.NIL, lua);
        LuaC.install(lua);
        lua.set(
                "obj",
                toLua(World.JSON.convertValue(
                        Map.of("metadata", Map.of("generation", generation), "status", status), JsonNode.class)));
        LuaValue health = lua.load(check).call();
        return health.get("status") + ": " + health.get("message");
    }

    private static LuaValue toLua(JsonNode json) {
        if (json.isValueNode()) {
            return json.isNumber() ? LuaValue.valueOf(json.asDouble()) : LuaValue.valueOf(json.asText());
        }
        LuaTable table = json.isArray()
                ? LuaValue.listOf(json.valueStream().map(GitOpsTest::toLua).toArray(LuaValue[]::new))
                : new LuaTable();
        json.forEachEntry((key, value) -> table.set(key, toLua(value)));
        return table;
    }
}
