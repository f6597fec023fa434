package dev.slurmvis.agent.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.agent.Samples;
import dev.slurmvis.agent.gpu.Allocation;
import dev.slurmvis.agent.gpu.EglDevice;
import dev.slurmvis.agent.gpu.Gpu;
import dev.slurmvis.agent.state.Progress;
import dev.slurmvis.agent.state.RunFolder;
import dev.slurmvis.api.Backend;
import dev.slurmvis.api.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
    private static Commands commands(Backend backend, Plan.App app) {
        Gpu gpu = Samples.gpu(2, "00000000:3B:00.0");
        Progress progress = new Progress();
        progress.allocation = new Allocation(List.of(gpu), List.of(gpu.uuid()));
        progress.eglDevices = backend == Backend.EGL ? List.of(new EglDevice(3, 1, "", null)) : null;
        progress.display = ":7";
        return new Commands(
                Samples.run(Samples.plan(backend, true, app)),
                progress,
                new RunFolder(Path.of("/r"), Path.of("/s")),
                Samples.NVIDIA,
                Samples.CONFIG);
    }

    @Test
    void anEglDesktopSendsOpenGlToItsDevice() {
        Command app = commands(Backend.EGL, Samples.app("img", List.of("blender"), null))
                .app();
        assertThat(app.wrapper()).isEqualTo("vglrun");
        assertThat(app.environment())
                .containsAllEntriesOf(Map.of(
                        "VGL_DISPLAY",
                        "egl1",
                        "EGL_DEVICE_ID",
                        "3",
                        "__GLX_VENDOR_LIBRARY_NAME",
                        "nvidia",
                        "DISPLAY",
                        ":7"));
    }

    @Test
    void aGpuSessionLeavesMesaNoDriverToFallBackOn() {
        Command app = commands(Backend.Xorg, Samples.app("img", List.of("blender"), null))
                .app();
        assertThat(app.wrapper()).isNull();
        assertThat(app.environment()).containsKey("GALLIUM_DRIVER").doesNotContainKey("VGL_DISPLAY");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "echo|/bin/sh",
                "#!/bin/bash -eu|/bin/bash,-eu",
                "#! /usr/bin/env  python3|/usr/bin/env,python3",
                "#!|/bin/sh"
            })
    void aScriptGetsItsInterpreter(String firstLine, String interpreter) {
        assertThat(String.join(
                        ",",
                        commands(Backend.Xorg, Samples.app("img", List.of(), firstLine + "\nx"))
                                .app()
                                .arguments()))
                .isEqualTo(interpreter + ",/r/script");
    }

    @ParameterizedTest
    @CsvSource({"a/b,/home/alice/a/b", "/data,/data", ",/home/alice"})
    void theWorkingDirectoryStartsAtHome(String typed, String expected) {
        assertThat(commands(Backend.Xorg, new Plan.App("img", null, List.of("x"), null, null, null, typed))
                        .app()
                        .directory())
                .isEqualTo(expected);
    }

    @Test
    void variablesStayOffTheHostsCommandLine() {
        Command app = commands(
                        Backend.Xorg,
                        new Plan.App(null, null, List.of("x"), List.of("$(y)"), null, Map.of("TOKEN", "s3cret"), null))
                .app();
        assertThat(app.arguments()).containsExactly("/bin/bash", "-l", "/opt/bin/slurmvis-in-job", "x", "$(y)");
        assertThat(app.environment()).containsValue("TOKEN=s3cret");
    }
}
