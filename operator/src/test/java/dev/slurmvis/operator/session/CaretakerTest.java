package dev.slurmvis.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.operator.slurm.SlurmException;
import org.junit.jupiter.api.Test;

class CaretakerTest {
    private static Caretaker caretaker(World world) {
        return new Caretaker(null, "pods", world.sessions, world.slurm, "slurm");
    }

    private static void round(World world) throws SlurmException {
        caretaker(world).cancelRevenants();
    }

    @Test
    void anOrphansJobThatSlurmBringsBackIsCancelledAgain() throws SlurmException {
        World world = World.running("{}");
        var orphan = world.sessions.all().iterator().next().identity;
        assertThat(caretaker(world).cancelJobsOf(orphan, world.slurm.jobs("slurm")))
                .isTrue();
        assertThat(caretaker(world).cancelJobsOf(orphan, world.slurm.jobs("slurm")))
                .isFalse();

        world.job().run();
        round(world);

        assertThat(world.job().state).isEqualTo("CANCELLED");
    }

    @Test
    void aJobThatSlurmBringsBackIsCancelledAndItsSuccessorIsNot() throws SlurmException {
        World world = World.running("{}");
        FakeSlurm.Entry first = world.job();
        world.edit("run: 2").pass(10);
        assertThat(first.ended()).isTrue();

        first.run();
        round(world);

        assertThat(first.state).isEqualTo("CANCELLED");
        assertThat(world.slurm.alive())
                .extracting(job -> job.id)
                .containsExactly(world.status.job().id());
    }

    @Test
    void aJobThatStaysEndedIsSoonNoLongerAskedFor() throws SlurmException {
        World world = World.running("{}").edit("stopped: true").pass(10);
        assertThat(world.sessions.ended).hasSize(1);

        for (int i = 0; i < 6; i++) {
            round(world);
        }

        assertThat(world.sessions.ended).isEmpty();
    }
}
