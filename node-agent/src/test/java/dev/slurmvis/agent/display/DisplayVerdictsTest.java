package dev.slurmvis.agent.display;

import static dev.slurmvis.agent.Samples.reasonOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.agent.failure.NodeReason;
import dev.slurmvis.agent.failure.SessionFailure;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DisplayVerdictsTest {
    private static final String A40 = "NVIDIA A40/PCIe/SSE2\t4.6.0 NVIDIA 580.65";
    private static final String LLVMPIPE = "llvmpipe (LLVM 19.1.7, 256 bits)\t4.5 Mesa 25.0";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        (EE) Failed to load module "nvidia" (module does not exist, 0)             | XorgDriverMissing
        (EE) NVIDIA(GPU-0): Failed to acquire modesetting permission.              | XorgModesetDenied
        (EE) NVIDIA(0): UseDisplayDevice "None" is not supported with GRID display | XorgOptionRefused
        (EE) parse_vt_settings: Cannot open /dev/tty0 (No such file or directory)  | XorgNoConsole
        (EE) No devices detected.                                                  | XorgNoDevice
        (EE) Something new                                                         | XorgFailed
        """)
    void namesXorgsFailureAndQuotesItsLine(String line, NodeReason reason) {
        SessionFailure failure = XorgLog.explain(
                "[  12.345] " + line + "\n[  12.346] (EE) \n[  12.346] (EE) no screens found(EE)\n", false);
        assertThat(failure.reason()).isEqualTo(reason);
        assertThat(failure.message()).contains("Xorg said: " + line);
    }

    @Test
    void aServerThatDiesLaterHasCrashed() {
        assertThat(XorgLog.explain("", true).reason()).isEqualTo(NodeReason.DisplayCrashed);
    }

    @Test
    void everyScreenOfAGpuSessionMustUseTheGpu() throws SessionFailure {
        assertThat(ScreenProbe.judge(A40 + "\n" + A40, true, List.of()).version())
                .isEqualTo("4.6.0 NVIDIA 580.65");
        assertThat(reasonOf(() -> ScreenProbe.judge(A40 + "\n" + LLVMPIPE, true, List.of())))
                .isEqualTo(NodeReason.SoftwareRendering);
        assertThat(reasonOf(() -> ScreenProbe.judge("Mesa Intel(R) UHD\t4.6 Mesa 25.0", true, List.of())))
                .isEqualTo(NodeReason.SoftwareRendering);
        assertThat(reasonOf(() -> ScreenProbe.judge("\tError: no GLX visual", true, List.of())))
                .isEqualTo(NodeReason.RenderProbeFailed);
    }

    @Test
    void softwareIsRightWithoutAGpuOrWhereTheSiteNamesIt() throws SessionFailure {
        assertThat(ScreenProbe.judge(LLVMPIPE, false, List.of()).name()).startsWith("llvmpipe");
        assertThat(ScreenProbe.judge(LLVMPIPE, true, List.of("llvmpipe")).name())
                .startsWith("llvmpipe");
    }
}
