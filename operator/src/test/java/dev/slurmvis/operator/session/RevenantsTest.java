package dev.slurmvis.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.operator.slurm.SlurmException;
import org.junit.jupiter.api.Test;

class RevenantsTest {
    @Test
    void aJobThatSlurmBringsBackIsCancelledAndItsSuccessorIsNot() {
        World world = World.running("{}");
        FakeSlurm.Entry first = world.job();
        world.edit("run: 2").pass(300);
        assertThat(first.ended()).isTrue();

        first.run();
        world.pass(1);

        assertThat(first.state).isEqualTo("CANCELLED");
        assertThat(world.slurm.alive())
                .extracting(job -> job.id)
                .containsExactly(world.status.job().id());
    }

    @Test
    void aNewOperatorCancelsItToo() {
        World world = World.queued("{}").edit("stopped: true").pass(10).is("Stopped/Stopped");
        world.restartOperator().pass(10);

        world.job().run();
        world.pass(1);

        assertThat(world.job().state).isEqualTo("CANCELLED");
    }

    @Test
    void soIsTheJobOfASessionThatLostItsFinalizer() throws SlurmException {
        World world = World.running("{}");
        world.restartOperator();
        Caretaker caretaker = new Caretaker(null, "pods", world.sessions, world.poller, world.slurm, "slurm");
        assertThat(caretaker.cancelJobsOf(World.SESSION, world.slurm.jobs("slurm")))
                .isTrue();
        assertThat(caretaker.cancelJobsOf(World.SESSION, world.slurm.jobs("slurm")))
                .isFalse();

        world.job().run();
        world.poller.poll();

        assertThat(world.job().state).isEqualTo("CANCELLED");
    }

    @Test
    void aJobThatStaysEndedIsNoLongerAskedFor() {
        World world = World.running("{}").edit("stopped: true").pass(10);
        assertThat(world.poller.revenants.watched()).hasSize(1);

        world.pass(360);
        assertThat(world.poller.revenants.watched()).isEmpty();

        world.restartOperator().settle();

        assertThat(world.poller.revenants.watched()).isEmpty();
    }
}
