package dev.slurmvis.agent.gpu;

import static dev.slurmvis.agent.Samples.gpu;
import static dev.slurmvis.agent.Samples.reasonOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.agent.Samples;
import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.api.Backend;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AllocationTest {
    private static final String SLICE = "MIG-" + new UUID(1, 2);
    private static final Gpu GPU = gpu(5, "00000000:3B:00.0");

    private static Inventory inventory(Gpu... gpus) {
        return new Inventory("580.1", List.of(gpus), List.of());
    }

    private static Gpu in(boolean computeOnly, boolean mig, int processes) {
        return new Gpu(GPU.uuid(), GPU.pciBusId(), 5, GPU.model(), computeOnly, mig, processes, null, List.of());
    }

    @Test
    void aSliceIsNearItsGpusCoresOnlyIfThatGpuIsKnown() {
        Gpu left = new Gpu("GPU-left", GPU.pciBusId(), 0, "", false, true, 0, 0, List.of(0));
        Gpu right = new Gpu("GPU-right", GPU.pciBusId(), 1, "", false, true, 0, 1, List.of(1));

        assertThat(new Allocation(List.of(right), List.of("MIG-a", "MIG-b")).coresNear("MIG-b"))
                .containsExactly(1);
        assertThat(new Allocation(List.of(left, right), List.of("MIG-a", "MIG-b")).coresNear("MIG-b"))
                .isEmpty();
        assertThat(new Allocation(List.of(left, right), List.of("GPU-left", "GPU-right")).coresNear("GPU-right"))
                .containsExactly(1);
    }

    @Property(seed = "14", tries = 200)
    void choosesByMinorWhateverTheOrdersAndIndices(@ForAll Random random) throws SessionFailure {
        List<Integer> buses = new ArrayList<>(IntStream.range(16, 24).boxed().toList());
        Collections.shuffle(buses, random);
        List<Gpu> all = new ArrayList<>(IntStream.range(0, 8)
                .mapToObj(minor -> gpu(minor, "00000000:%02X:00.0".formatted(buses.get(minor))))
                .toList());
        Collections.shuffle(all, random);
        List<Gpu> ours = List.copyOf(all.subList(0, 1 + random.nextInt(8)));
        Collections.shuffle(all, random);
        Grant grant =
                Grant.of(Samples.slurm(ours.size(), null), Map.of("CUDA_VISIBLE_DEVICES", "0", "SLURM_JOB_GPUS", "3"));

        Allocation allocation = Allocation.of(
                ours.stream().map(Gpu::minor).toList(), grant, new Inventory("", all, List.of()), Backend.Xorg);

        assertThat(allocation.gpus())
                .containsExactlyInAnyOrderElementsOf(ours)
                .isSortedAccordingTo(Comparator.comparing(Gpu::pciBusId));
        assertThat(allocation.deviceIds())
                .isEqualTo(allocation.gpus().stream().map(Gpu::uuid).toList());
    }

    @Test
    void noticesWhenTheCgroupDisagreesWithSlurm() {
        Inventory two = inventory(GPU, gpu(6, "00000000:5E:00.0"));
        assertThat(reasonOf(() -> Allocation.of(List.of(5, 6), Grant.WHOLE_GPU, two, Backend.Xorg)))
                .isEqualTo(NodeReason.DevicesNotConfined);
        assertThat(reasonOf(() -> Allocation.of(List.of(), Grant.WHOLE_GPU, two, Backend.Xorg)))
                .isEqualTo(NodeReason.GpuMissing);
        assertThat(reasonOf(() -> Allocation.of(List.of(7), Grant.WHOLE_GPU, two, Backend.Xorg)))
                .isEqualTo(NodeReason.GpuMissing);
    }

    @Test
    void anExclusiveJobHasAllThatSlurmGaveIt() {
        assertThat(Grant.of(Samples.slurm(1, null), Map.of("SLURM_GPUS_ON_NODE", "4"))
                        .count())
                .isEqualTo(4);
    }

    @Test
    void aLostGpuSpoilsOnlyItsOwnSessions() throws SessionFailure {
        Inventory inventory = new Inventory("", List.of(GPU), List.of(new SessionFailure(NodeReason.GpuLost, "lost")));
        assertThat(Allocation.of(List.of(5), Grant.WHOLE_GPU, inventory, Backend.Xorg)
                        .gpus())
                .containsExactly(GPU);
        assertThat(reasonOf(() -> Allocation.of(List.of(6), Grant.WHOLE_GPU, inventory, Backend.Xorg)))
                .isEqualTo(NodeReason.GpuLost);
    }

    @Test
    void namesTheModesThatCannotRender() throws SessionFailure {
        assertThat(reasonOf(() -> Allocation.usable(in(true, false, 0), Grant.WHOLE_GPU, Backend.EGL)))
                .isEqualTo(NodeReason.GpuComputeOnly);
        assertThat(reasonOf(() -> Allocation.usable(in(false, false, 1), Grant.WHOLE_GPU, Backend.Xorg)))
                .isEqualTo(NodeReason.GpuBusy);
        assertThat(Allocation.usable(in(false, false, 1), Grant.WHOLE_GPU, Backend.EGL)
                        .uuid())
                .isEqualTo(GPU.uuid());
    }

    @Test
    void onlyASliceWithGraphicsRenders() throws SessionFailure {
        Map<String, String> job = Map.of("CUDA_VISIBLE_DEVICES", SLICE);
        Inventory sliced = inventory(in(false, true, 0));
        assertThat(reasonOf(() ->
                        Allocation.of(List.of(5), Grant.of(Samples.slurm(1, "1g.5gb"), job), sliced, Backend.EGL)))
                .isEqualTo(NodeReason.MigWithoutGraphics);
        assertThat(Allocation.of(List.of(5), Grant.of(Samples.slurm(1, "1g.24gb+gfx"), job), sliced, Backend.EGL)
                        .deviceIds())
                .containsExactly(SLICE);
    }
}
