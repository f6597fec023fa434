package dev.slurmvis.agent.display;

import static dev.slurmvis.agent.Samples.gpu;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmvis.agent.Samples;
import dev.slurmvis.agent.config.Rendering;
import dev.slurmvis.agent.gpu.Gpu;
import dev.slurmvis.agent.gpu.PciAddress;
import dev.slurmvis.api.Resolution;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XorgConfigTest {
    private static final Resolution SIZE = new Resolution(2560, 1440);
    private static final List<Gpu> ONE = List.of(gpu(5, "00000000:3B:00.0"));

    @ParameterizedTest
    @CsvSource({
        "00000000:3B:00.0,PCI:59@0:0:0",
        "00000000:00:1E.0,PCI:0@0:30:0",
        "00000002:00:00.0,PCI:0@2:0:0",
        "c1a0:af:10.3,PCI:175@49568:16:3"
    })
    void theBusIdIsDecimalAndKeepsItsDomain(String address, String busId) {
        assertThat(XorgConfig.render(List.of(gpu(0, address)), SIZE, Samples.NVIDIA))
                .containsOnlyOnce("BusID")
                .contains("BusID \"" + busId + "\"");
    }

    @Property(seed = "2", tries = 300)
    void everyAddressSurvives(
            @ForAll @IntRange(max = 0xfffff) int domain,
            @ForAll @IntRange(max = 255) int bus,
            @ForAll @IntRange(max = 31) int device,
            @ForAll @IntRange(max = 7) int function) {
        assertThat(PciAddress.parse("%08X:%02X:%02X.%X".formatted(domain, bus, device, function)))
                .isEqualTo(new PciAddress(domain, bus, device, function));
    }

    @Test
    void staysOffOtherGpusAndNeverSleeps() {
        assertThat(XorgConfig.render(ONE, SIZE, Samples.NVIDIA))
                .contains(
                        "Driver \"nvidia\"",
                        "\"AutoAddGPU\" \"false\"",
                        "\"ProbeAllGpus\" \"false\"",
                        "\"AllowNVIDIAGPUScreens\" \"false\"")
                .contains("\"HardDPMS\" \"false\"", "\"DPMS\" \"false\"", "\"BlankTime\" \"0\"", "Virtual 2560 1440")
                .doesNotContain("UseDisplayDevice", "ModeValidation");
    }

    @Test
    void eachGpuHasAScreen() {
        String config = XorgConfig.render(
                List.of(gpu(0, "00000001:00:00.0"), gpu(1, "00000002:00:00.0")), SIZE, Samples.NVIDIA);
        assertThat(config)
                .containsSubsequence(
                        "Screen 0 \"screen0\"",
                        "Screen 1 \"screen1\"",
                        "\"gpu0\"",
                        "PCI:0@1:0:0",
                        "\"gpu1\"",
                        "PCI:0@2:0:0");
    }

    @Test
    void findsModulesOnDebianAndRhelHosts() {
        assertThat(XorgConfig.modulePaths(Samples.NVIDIA))
                .containsSubsequence(
                        "/usr/lib/x86_64-linux-gnu/nvidia/xorg", "/usr/lib64/xorg/modules", "/usr/lib/xorg/modules");
    }

    @Test
    void aNodesOptionsBeatTheSitesAndOurs() {
        Rendering site = new Rendering(
                "nvidia",
                Map.of("harddpms", "true", "UseDisplayDevice", "DFP"),
                List.of(),
                List.of(),
                Map.of(
                        "gpu1",
                        new Rendering.NodeOverride(null, Map.of("UseDisplayDevice", "none", "ConnectToAcpid", ""))));
        assertThat(XorgConfig.render(ONE, SIZE, site.onNode("gpu1")))
                .contains("\"UseDisplayDevice\" \"none\"", "\"HardDPMS\" \"true\"")
                .doesNotContain("ConnectToAcpid", "DFP");
        assertThat(XorgConfig.render(ONE, SIZE, site.onNode("gpu2"))).contains("\"UseDisplayDevice\" \"DFP\"");
    }

    @Test
    void textCannotLeaveItsQuotes() {
        Rendering site = new Rendering("nvidia", Map.of("A", "b\"\nEndSection"), List.of(), List.of(), Map.of());
        assertThatThrownBy(() -> XorgConfig.render(ONE, SIZE, site)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void withoutAGpuTheScreenIsSoftware() {
        assertThat(XorgConfig.render(List.of(), SIZE, Samples.NVIDIA))
                .contains("Driver \"dummy\"", "Modeline \"2560x1440\"", "Option \"Monitor-DUMMY0\" \"monitor0\"")
                .doesNotContain("BusID", "Driver \"nvidia\"");
    }
}
