package dev.slurmvis.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.ProfileSpec;
import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.TenantSpec;
import dev.slurmvis.operator.Yaml;
import dev.slurmvis.operator.session.FakeSlurm.SubmitFault;
import dev.slurmvis.operator.slurm.JobMark;
import dev.slurmvis.operator.slurm.JobRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SubmitTest {
    @Test
    void waitsForTenantProfileAndSeatInAnyOrder() {
        World world = new World("profile: Big");
        TenantSpec tenant = world.tenant;
        world.tenant = null;
        world.seatFree = false;
        world.settle().is("Pending/TenantMissing", "VisTenant named alice");
        world.tenant = tenant;
        world.wake().settle().is("Pending/ProfileMissing", "big");
        world.profile = Yaml.read("slurm: {memory: 64G}", ProfileSpec.class);
        world.wake().settle().is("Pending/SessionLimit");
        world.seatFree = true;
        world.wake().settle().is("Queued/WaitingForResources", "64G");

        assertThat(world.slurm.jobs).hasSize(1);
    }

    @Test
    void storesTheAttemptFirstAndThenTheIdTogetherWithTheUid() {
        World world = World.queued("{}");

        assertThat(world.history)
                .extracting(
                        SessionStatus::attempt,
                        status -> status.job().id(),
                        status -> status.job().uid())
                .containsExactly(
                        org.assertj.core.groups.Tuple.tuple(1, null, null),
                        org.assertj.core.groups.Tuple.tuple(1, 1L, 2001L));
        assertThat(world.status.job().output()).isEqualTo("/home/alice/.slurmvis/scene-1.log");
    }

    @ParameterizedTest
    @ValueSource(strings = {"root", "Root", "slurm", "0"})
    void refusesPrivilegedUsers(String user) {
        World world = new World("{}");
        world.tenant = Yaml.read("slurmUser: " + user, TenantSpec.class);

        world.settle().is("Failed/PrivilegedUser");
        assertThat(world.slurm.calls).isEmpty();
    }

    @Test
    void cancelsAJobThatIsRootsUnderAnotherNameOrThatSlurmMisread() {
        World root = new World("{}");
        root.slurm.uid = 0;
        World misread = new World("{}");
        misread.slurm.misread = List.of("Ignoring unknown field");

        assertThat(root.settle().is("Failed/PrivilegedUser").slurm.alive()).isEmpty();
        assertThat(misread.settle()
                        .is("Failed/SlurmRefused", "unknown field")
                        .slurm
                        .alive())
                .isEmpty();
    }

    @Test
    void retriesPassingErrorsEverMoreSlowlyAndWithoutWritingStatus() {
        World world = new World("{}");
        world.slurm.refuseWith = 2070;
        world.settle().pass(300).is("Pending/PartitionUnavailable");
        assertThat(world.slurm.calls).hasSizeBetween(10, 16);
        assertThat(world.history).hasSize(2);

        world.slurm.refuseWith = 0;
        world.pass(30).is("Queued/WaitingForResources");
    }

    @Test
    void aRefusalStandsUntilTheRequestChanges() {
        World world = new World("{}");
        world.slurm.refuseWith = 2045;
        world.settle().restartOperator().pass(60).is("Failed/InvalidAccount", "default account");
        assertThat(world.slurm.calls).containsExactly("submit");
        assertThat(world.hasSecrets).isFalse();

        world.slurm.refuseWith = 0;
        world.tenant = Yaml.read("{slurmUser: alice, defaults: {slurm: {account: lab-a}}}", TenantSpec.class);
        world.wake().settle().is("Queued/WaitingForResources");
    }

    @Test
    void aCrashBetweenSubmitAndStatusWriteLeavesOneJob() {
        World world = new World("{}");
        world.reconcile();
        world.tasks.remove(0).run();

        world.restartOperator().settle().is("Queued/WaitingForResources");
        assertThat(world.slurm.jobs).hasSize(1);
        assertThat(world.status.job().id()).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource(SubmitFault.class)
    void aSubmitThatGoesUnansweredLeavesOneJob(SubmitFault fault) {
        World world = new World("{}");
        world.slurm.submitFault = fault;
        world.settle().pass(30).slurm.catchUp();
        world.pass(200).is("Queued/WaitingForResources");

        assertThat(world.slurm.alive())
                .extracting(job -> job.id)
                .containsExactly(world.status.job().id());
        assertThat(world.status.ledger().surplusPossibleUntil()).isNull();
    }

    @Test
    void deletingWaitsUntilAnUnansweredSubmitIsAccountedFor() {
        World world = new World("{}");
        world.slurm.submitFault = SubmitFault.REPLY_LOST;
        world.reconcile();
        world.tasks.remove(0).run();
        world.slurm.down = true;
        assertThat(world.delete().pass(60).gone).isFalse();

        world.slurm.down = false;
        assertThat(world.pass(30).gone).isTrue();
        assertThat(world.slurm.alive()).isEmpty();
    }

    @Test
    void aStatusThatNamesAnotherUsersJobNeitherShowsNorCancelsIt() {
        World world = World.queued("{}");
        FakeSlurm.Entry bobs = world.slurm.add(new JobRequest(
                new JobMark("bob", "scene", "other", 1), "bob", "/home/bob", Yaml.plan("{}"), List.of()));
        bobs.run();

        world.alterStatus(status -> status.withObject("job").put("id", bobs.id).put("user", "bob"))
                .delete()
                .pass(5);

        assertThat(world.gone).isTrue();
        assertThat(bobs.state).isEqualTo("RUNNING");
        assertThat(world.history)
                .noneMatch(status -> "RUNNING".equals(status.job().state()));
    }

    @Test
    void theUserAndThePlanOfASubmitNeverComeFromStatus() {
        World world = new World("{}");
        world.slurm.down = true;
        world.settle().alterStatus(status -> {
            status.withObject("job").put("user", "bob");
            status.withObject("/plan/slurm").put("qos", "gold");
        });
        world.slurm.down = false;

        assertThat(world.pass(5).job().request)
                .extracting(JobRequest::user, request -> request.slurm().qos())
                .containsExactly("alice", null);
    }
}
