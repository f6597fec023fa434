package dev.slurmvis.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Condition;
import dev.slurmvis.api.NodeStatus.State;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.ProfileSpec;
import dev.slurmvis.operator.Yaml;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditTest {
    @Test
    void resolutionIdleTimeoutAndAShorterLimitApplyLive() {
        World world = World.running("{}")
                .edit("{display: {resolution: 800X600}, idleTimeout: 5m, slurm: {timeLimit: 1h}}")
                .settle();

        assertThat(world.is("Running/Ready").status.plan())
                .isEqualTo(Yaml.plan("{display: {resolution: 800x600}, idleTimeout: 5m, slurm: {timeLimit: 1h}}"));
        assertThat(world.status.job().endsAt()).isEqualTo(world.now.plusSeconds(3600));
        assertThat(world.upToDate().holds()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            slurm: {memory: 32G}             | RestartNeeded
            slurm: {timeLimit: 5h}           | RestartNeeded
            slurm: {timeLimit: 1m}           | TimeLimitPassed
            display: {resolution: 1x1}       | InvalidSpec
            {run: 2, app: {image: lonely}}   | InvalidSpec
            {run: 2, profile: nowhere}       | ProfileMissing
            """)
    void otherEditsLeaveARunningSessionAlone(String spec, String reason) {
        World world = World.running("{}").pass(90);
        Plan plan = world.status.plan();

        world.edit(spec).pass(60).is("Running/Ready");
        assertThat(world.upToDate())
                .extracting(Condition::holds, Condition::reason)
                .containsExactly(false, reason);
        assertThat(world.status.plan()).isEqualTo(plan);
        assertThat(world.slurm.calls).doesNotContain("cancel", "update");
        assertThat(world.edit("{}").settle().upToDate().holds()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            slurm: {memory: 32G}                                | 2
            slurm: {memory: 16G, timeLimit: 5h}                 | 2
            slurm: {memory: 16G, timeLimit: 1h}                 | 1
            slurm: {memory: 16Gi}                               | 1
            {slurm: {memory: 16G}, run: 2, idleTimeout: 1h}     | 1
            {slurm: {memory: 16G}, app: {image: lonely}}        | 1
            """)
    void aWaitingSessionIsResubmittedOnlyIfItMustBe(String spec, int jobs) {
        World world = World.queued("slurm: {memory: 16G}").edit(spec).pass(5).is("Queued/WaitingForResources");

        assertThat(world.slurm.jobs).hasSize(jobs);
        assertThat(world.slurm.alive()).hasSize(1);
        assertThat(world.start().pass(5).is("Running/Ready").slurm.jobs).hasSize(jobs);
        assertThat(world.history).noneMatch(status -> status.phase().finished());
    }

    @Test
    void aJobThatStartsBeforeTheEditReachesSlurmIsSpared() {
        World world = World.queued("{}").edit("slurm: {memory: 32G}");
        world.reconcile();

        assertThat(world.start().pass(60).is("Running/Ready").upToDate().holds())
                .isFalse();
        assertThat(world.slurm.calls).doesNotContain("cancel");
    }

    @Test
    void anEditRetriesOnlyASessionThatFailedBeforeItStarted() {
        World early = World.queued("{}");
        early.report(State.Failed, "ImagePullFailed").job().end("FAILED", 70);
        World late = World.running("{}");
        late.job().end("OUT_OF_MEMORY", 0);

        early.settle().is("Failed/ImagePullFailed").edit("run: 0").settle().is("Failed/ImagePullFailed");
        early.edit("slurm: {memory: 32G}").settle().is("Queued/WaitingForResources");
        assertThat(late.settle()
                        .edit("slurm: {memory: 32G}")
                        .settle()
                        .is("Failed/OutOfMemory")
                        .upToDate()
                        .holds())
                .isFalse();
        late.edit("{slurm: {memory: 32G}, run: 2}").settle().is("Queued/WaitingForResources", "32G");
    }

    @Test
    void raisingRunRestartsAndLoweringItDoesNothing() {
        World world = World.running("run: 5")
                .edit("run: 4")
                .settle()
                .edit("run: 5")
                .pass(5)
                .is("Running/Ready");
        assertThat(world.slurm.jobs).hasSize(1);

        world.edit("run: 6").pass(2).is("Queued/WaitingForResources");
        assertThat(world.slurm.jobs).extracting(job -> job.state).containsExactly("CANCELLED", "PENDING");
        assertThat(world.history).noneMatch(status -> status.phase().finished());
    }

    @Test
    void stoppedFreesTheAllocationAndItsRemovalStartsAfresh() {
        World world = World.running("{}").edit("stopped: true").pass(2).is("Stopped/Stopped");
        assertThat(world.slurm.alive()).isEmpty();
        assertThat(world.hasSecrets).isFalse();

        world.edit("{stopped: true, run: 2}")
                .pass(2)
                .is("Stopped/Stopped")
                .edit("run: 2")
                .settle()
                .start()
                .pass(5)
                .is("Running/Ready");
        assertThat(world.slurm.jobs).hasSize(2);
    }

    @Test
    void aSessionThatIsCreatedStoppedAsksSlurmForNothing() {
        assertThat(World.queued("stopped: true").is("Stopped/Stopped").slurm.calls)
                .isEmpty();
    }

    @Test
    void changingOrDeletingProfileAndTenantTouchesNoSubmittedSession() {
        World world = new World("{profile: p, display: {resolution: 800x600}}");
        world.profile = Yaml.read("display: {resolution: 1024x768}", ProfileSpec.class);
        int writes = world.settle().history.size();
        world.profile = Yaml.read("{display: {resolution: 4096x2160}, slurm: {memory: 1G}}", ProfileSpec.class);
        world.tenant = null;
        assertThat(world.wake().pass(5).history).hasSize(writes);

        assertThat(world.edit("profile: p").settle().status.plan().display().resolution())
                .isEqualTo("1024x768");
        assertThat(world.start().is("Running/Ready").delete().pass(2).gone).isTrue();
        assertThat(world.slurm.alive()).isEmpty();
    }
}
