package dev.slurmvis.operator.session;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaitingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            None                          |                                        | Scheduling            | has not looked
            Resources                     |                                        | WaitingForResources   | 1 GPU, 4 CPUs and 16G
            Resources                     | Nodes required for job are DOWN, DRAINED or reserved for jobs in higher priority partitions | NodesUnavailable | drained
            Priority                      |                                        | WaitingForPriority    | higher priority
            QOSMaxGRESPerUser             |                                        | UserGpuLimit          | more GPUs than one user may
            AssocGrpGRES                  |                                        | GroupGpuLimit         | your account
            QOSGrpGRES                    |                                        | GroupGpuLimit         | the QOS
            AssocGrpGRESMinutes           |                                        | UsageLimit            | AssocGrpGRESMinutes
            QOSMaxJobsPerUserLimit        |                                        | UsageLimit            | other jobs end
            QOSMaxGRESPerJob              |                                        | RequestOverLimit      | will not start
            PartitionNodeLimit            |                                        | RequestOverLimit      | will not start
            PartitionTimeLimit            |                                        | TimeLimitTooLong      | 4h is above what the partition
            QOSMaxWallDurationPerJobLimit |                                        | TimeLimitTooLong      | Lower slurm.timeLimit
            ReqNodeNotAvail               | ReqNodeNotAvail, UnavailableNodes:gpu1 | NodesUnavailable      | gpu1
            ReqNodeNotAvail               | ReqNodeNotAvail, Reserved for maintenance | NodesReserved      | shorter slurm.timeLimit
            Reservation                   |                                        | WaitingForReservation | to begin
            PartitionDown                 |                                        | PartitionUnavailable  | slurm.partition
            JobHeldUser                   |                                        | Held                  | scontrol release 1
            QOSNotAllowed                 |                                        | InvalidQos            | slurm.qos
            SomethingNew                  |                                        | Waiting               | SomethingNew
            """)
    void saysWhyAJobWaits(String slurmReason, String description, String reason, String words) {
        World world = World.queued("{}");
        world.job().reason = slurmReason;
        world.job().description = requireNonNullElse(description, "");

        world.pass(1).is("Queued/" + reason, words);
    }

    @Test
    void showsTheEstimateAndDoesNotChaseItsDrift() {
        World world = World.queued("{}");
        world.job().start = world.now.plus(Duration.ofHours(2));
        world.pass(5).is("Queued/WaitingForResources", "start by 2027-01-01 02:00 UTC");
        int writes = world.history.size();

        world.job().start = world.job().start.plusSeconds(90);
        assertThat(world.pass(60).history).hasSize(writes);
        world.job().start = world.job().start.plus(Duration.ofHours(1));
        world.pass(60).is("Queued/WaitingForResources", "03:01 UTC");
    }

    @Test
    void aQuietSessionCostsOnePollASecondAndNoWritesEvenAfterARestart() {
        for (World world : List.of(World.queued("{}"), World.running("{}"))) {
            int writes = world.pass(60).history.size();
            world.slurm.calls.clear();

            assertThat(world.restartOperator().pass(300).history).hasSize(writes);
            assertThat(Collections.frequency(world.slurm.calls, "states")).isEqualTo(300);
            assertThat(world.slurm.calls).containsOnly("states", "job").hasSizeLessThanOrEqualTo(320);
        }
    }

    @Test
    void anOutageIsShownOnAWaitingSessionAndLeavesARunningOneAlone() {
        World waiting = World.queued("{}");
        World running = World.running("{}");
        waiting.slurm.down = running.slurm.down = true;
        waiting.pass(600).is("Queued/SlurmUnavailable");
        running.pass(600).is("Running/Ready");

        waiting.slurm.down = false;
        waiting.pass(1).is("Queued/WaitingForResources");
    }
}
