package dev.slurmvis.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Condition;
import dev.slurmvis.api.JobStatus;
import dev.slurmvis.api.NodeStatus.State;
import dev.slurmvis.operator.session.FakeSlurm.Entry;
import dev.slurmvis.operator.session.FakeSlurm.SubmitFault;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The rules hold whatever users, Slurm, agents and crashes do, in whatever order. */
class AnyOrderTest {
    enum Event {
        RECONCILE,
        WORK,
        POLL,
        SETTLE,
        SECOND,
        HALF_MINUTE,
        EDIT,
        RESIZE,
        SHORTEN,
        RUN_AGAIN,
        TOGGLE_STOPPED,
        DELETE,
        START,
        READY,
        AGENT_FAILS,
        EXIT,
        REQUEUE,
        SUSPEND,
        SCANCEL,
        PURGE,
        CRASH,
        OUTAGE,
        LOSE_REPLY,
        LOSE_REQUEST,
        DELAY_SUBMIT,
        CATCH_UP
    }

    /** What the user has asked for, and which ends of a running job that excuses. */
    private static final class Scene {
        final World world = new World("{}");
        final Set<Long> failedByAgent = new HashSet<>();
        int cpus = 4;
        int width = 1920;
        int hours = 4;
        int run = 1;
        boolean stopped;
        boolean askedToEnd;
        int edits;

        void edit(boolean ends) {
            askedToEnd |= ends;
            edits++;
            world.edit(
                    "{run: %d, stopped: %b, slurm: {cpusPerTask: %d, timeLimit: %dh}, display: {resolution: %dx1080}}"
                            .formatted(run, stopped, cpus, hours, width));
        }

        /** The jobs that an agent would serve now. */
        Stream<Entry> servable() {
            JobStatus stored = world.status.job();
            return world.slurm.jobs.stream()
                    .filter(job -> job.state.equals("RUNNING")
                            && stored != null
                            && stored.uid() != null
                            && Objects.equals(stored.id(), job.id)
                            && !failedByAgent.contains(job.id));
        }
    }

    @Property(seed = "1", tries = 10_000)
    void theRulesHoldAndStatusConverges(@ForAll("events") List<Event> events) {
        Scene scene = new Scene();
        World world = scene.world;
        world.slurm.beforeCancel = job -> {
            boolean inUse = job.served && !job.state.equals("PENDING") && !scene.failedByAgent.contains(job.id);
            assertThat(inUse && !scene.askedToEnd)
                    .as("cancelled a running session unasked")
                    .isFalse();
        };
        for (Event event : events) {
            apply(event, scene);
            assertThat(world.slurm.alive().stream().filter(job -> job.served)).hasSizeLessThan(2);
        }
        world.slurm.down = false;
        world.slurm.catchUp();
        world.slurm.submitFault = SubmitFault.NONE;
        int writes = world.pass(200).history.size();

        assertThat(world.pass(40).history).as("writes at rest").hasSize(writes);
        assertThat(world.slurm.jobs.stream().filter(job -> job.served)).hasSizeLessThanOrEqualTo(1 + scene.edits);
        assertThat(world.gone).isEqualTo(world.deleting);
        if (world.gone || world.status.phase().finished()) {
            assertThat(world.slurm.alive()).isEmpty();
            assertThat(world.hasSecrets).isFalse();
        } else {
            assertThat(scene.stopped).isFalse();
            assertThat(world.hasSecrets).isTrue();
            assertThat(world.slurm.alive())
                    .extracting(job -> job.id + " " + job.state + " " + job.restarts)
                    .containsExactly(
                            world.status.job().id() + " " + world.status.job().state() + " "
                                    + world.status.job().restarts());
        }
        assertThat(world.history).allSatisfy(status -> {
            assertThat(status.conditions())
                    .filteredOn(each -> each.holds()
                            && !each.type().equals(Condition.STALLED)
                            && !each.type().equals(Condition.UP_TO_DATE))
                    .hasSize(1);
            assertThat(status.endpoints() != null && status.endpoints().vnc() != null)
                    .isEqualTo(status.condition(Condition.READY)
                            .filter(Condition::holds)
                            .isPresent());
        });
    }

    @Provide
    Arbitrary<List<Event>> events() {
        Arbitrary<Event> progress =
                Arbitraries.of(Event.RECONCILE, Event.WORK, Event.SETTLE, Event.START, Event.READY, Event.SECOND);
        return Arbitraries.oneOf(progress, Arbitraries.of(Event.class))
                .list()
                .ofMaxSize(80)
                .withSizeDistribution(net.jqwik.api.RandomDistribution.uniform());
    }

    private static void apply(Event event, Scene scene) {
        World world = scene.world;
        FakeSlurm slurm = world.slurm;
        switch (event) {
            case RECONCILE -> world.reconcile();
            case WORK -> {
                if (!world.tasks.isEmpty()) {
                    world.tasks.remove(world.tasks.size() - 1).run();
                }
            }
            case POLL -> world.poll();
            case SETTLE -> world.settle();
            case SECOND -> world.now = world.now.plusSeconds(1);
            case HALF_MINUTE -> {
                // A late submit fails once its token has expired.
                slurm.catchUp();
                world.now = world.now.plusSeconds(30);
            }
            case EDIT, RESIZE, SHORTEN -> {
                scene.cpus += event == Event.EDIT ? 1 : 0;
                scene.width += event == Event.RESIZE ? 8 : 0;
                scene.hours = Math.max(1, scene.hours - (event == Event.SHORTEN ? 1 : 0));
                scene.edit(false);
            }
            case RUN_AGAIN -> {
                scene.run++;
                scene.edit(true);
            }
            case TOGGLE_STOPPED -> {
                scene.stopped = !scene.stopped;
                scene.edit(true);
            }
            case DELETE -> {
                // A job that turns up after its session has gone is refused by the agent, and ends by itself.
                slurm.catchUp();
                slurm.submitFault = SubmitFault.NONE;
                world.now = world.now.plusSeconds(4);
                scene.askedToEnd = true;
                world.delete();
            }
            case START ->
                slurm.alive().stream()
                        .filter(job -> !job.state.equals("RUNNING"))
                        .forEach(Entry::run);
            case READY -> scene.servable().forEach(job -> world.report(job, "gpu1", State.Ready, "Ready", null));
            case AGENT_FAILS ->
                scene.servable().forEach(job -> {
                    world.report(job, "gpu1", State.Failed, "DisplayLost", null);
                    scene.failedByAgent.add(job.id);
                });
            case EXIT -> scene.servable().forEach(job -> job.end("COMPLETED", 0));
            case REQUEUE -> scene.servable().forEach(Entry::requeue);
            case SUSPEND -> scene.servable().forEach(job -> job.state = "SUSPENDED");
            case SCANCEL -> slurm.alive().forEach(job -> job.end("CANCELLED", 0));
            case PURGE -> slurm.jobs.forEach(job -> job.purged = job.ended());
            case CRASH -> world.restartOperator();
            case OUTAGE -> slurm.down = !slurm.down;
            case LOSE_REPLY -> slurm.submitFault = SubmitFault.REPLY_LOST;
            case LOSE_REQUEST -> slurm.submitFault = SubmitFault.REQUEST_LOST;
            case DELAY_SUBMIT -> slurm.submitFault = world.deleting ? SubmitFault.NONE : SubmitFault.LATE;
            case CATCH_UP -> slurm.catchUp();
        }
    }
}
