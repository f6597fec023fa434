package dev.slurmvis.agent.gpu;

import static dev.slurmvis.agent.Samples.reasonOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import dev.slurmvis.agent.host.Child;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class EglDeviceTest {
    private static final String OURS = new UUID(1, 1).toString();
    private static final String OTHER = new UUID(2, 2).toString();
    private static final Renderer A40 = new Renderer("NVIDIA A40/PCIe/SSE2", "4.6.0 NVIDIA 580.65");
    private static final EglDevice MESA =
            new EglDevice(2, 1, "", new Renderer("llvmpipe (LLVM 19.1.7, 256 bits)", "4.5 Mesa 25.0"));

    private static List<EglDevice> choose(EglDevice... devices) throws SessionFailure {
        return EglDevice.choose(List.of(devices), List.of("GPU-" + OURS), List.of());
    }

    @Test
    void choosesByIdentity() throws SessionFailure {
        EglDevice ours = new EglDevice(1, 0, OURS, A40);
        assertThat(choose(new EglDevice(0, 0, OTHER, null), ours, MESA)).containsExactly(ours);
    }

    @Test
    void neverSettlesForAnotherGpuOrForSoftware() {
        assertThat(reasonOf(() -> choose(new EglDevice(0, 0, OTHER, A40), MESA)))
                .isEqualTo(NodeReason.EglDeviceMissing);
        assertThat(reasonOf(() -> choose(MESA))).isEqualTo(NodeReason.EglDriverMissing);
        assertThat(reasonOf(EglDeviceTest::choose)).isEqualTo(NodeReason.EglDriverMissing);
        assertThat(reasonOf(() -> choose(new EglDevice(0, 0, OURS, null), MESA)))
                .isEqualTo(NodeReason.RenderProbeFailed);
    }

    @Test
    void takesSoftwareThatTheSiteNames() throws SessionFailure {
        assertThat(EglDevice.choose(List.of(MESA), List.of("GPU-" + OURS), List.of("LLVMpipe")))
                .containsExactly(MESA);
    }

    @Test
    void readsTheProbeAmongADriversNoise() throws SessionFailure {
        String output = "libEGL warning: no\negl-device\t0\t0\t" + OTHER + "\t\t\n\negl-device\t1\t0\t" + OURS + "\t"
                + A40.name() + "\t" + A40.version() + "\n";
        assertThat(EglProbe.devices(new Child.Result(0, output)))
                .containsExactly(new EglDevice(0, 0, OTHER, null), new EglDevice(1, 0, OURS, A40));
    }

    @Test
    void aProbeThatCrashesOrHangsHasAName() {
        Duration limit = Duration.ofMillis(200);
        assertThat(reasonOf(() -> EglProbe.devices(new Child(List.of("sh", "-c", "kill -SEGV $$")).finish(limit))))
                .isEqualTo(NodeReason.RenderProbeFailed);
        assertThat(reasonOf(() -> EglProbe.devices(new Child(List.of("sleep", "60")).finish(limit))))
                .isEqualTo(NodeReason.RenderProbeFailed);
    }
}
