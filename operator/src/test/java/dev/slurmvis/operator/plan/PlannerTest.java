package dev.slurmvis.operator.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmvis.api.Defaults;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.ProfileSpec;
import dev.slurmvis.operator.Yaml;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlannerTest {
    @Test
    void theSessionBeatsItsProfileWhichBeatsTheTenantWhichBeatsTheSite() throws Exception {
        Plan plan = resolve(
                "slurm: {memory: 1G}",
                "slurm: {memory: 2G, cpusPerTask: 2}",
                "slurm: {memory: 3G, cpusPerTask: 3, timeLimit: 3h}");

        assertThat(plan.slurm())
                .extracting(
                        Plan.Slurm::memoryMiB,
                        Plan.Slurm::cpusPerTask,
                        Plan.Slurm::timeLimitMinutes,
                        Plan.Slurm::gpusPerNode)
                .containsExactly(1024, 2, 180, 1);
    }

    @Test
    void mapsMergeAndListsReplace() throws Exception {
        Plan plan = resolve(
                "{modules: [], app: {args: [mine], env: {A: session}}}",
                "{modules: [a], app: {image: i, command: [c], args: [theirs], env: {A: profile, B: profile}}}",
                "app: {env: {C: ''}}");

        assertThat(plan.modules()).isEmpty();
        assertThat(plan.app().command()).containsExactly("c");
        assertThat(plan.app().args()).containsExactly("mine");
        assertThat(plan.app().env()).isEqualTo(Map.of("A", "session", "B", "profile", "C", ""));
    }

    @Test
    void namingAProgramHidesTheProfilesProgramAndItsArguments() throws Exception {
        Plan.App app = resolve("app: {script: \"a\\r\\nb\\r\\n\"}", "app: {image: i, command: [c], args: [x]}", "{}")
                .app();

        assertThat(app).isEqualTo(new Plan.App("i", List.of(), List.of(), List.of(), "a\nb\n", Map.of(), null));
    }

    @Test
    void aSessionCanTakeBackWhatItInherits() throws Exception {
        Plan plan = resolve(
                "{slurm: {qos: '', gpusPerNode: 0}, idleTimeout: never}",
                "{slurm: {qos: q, gpuType: a40}, idleTimeout: 1h}",
                "{}");

        assertThat(plan).isEqualTo(Yaml.plan("slurm: {gpusPerNode: 0}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            slurm: {timeLimit: '2:30:00', memory: 16gb}  | slurm: {timeLimit: 2h30m, memory: 16Gi}
            slurm: {timeLimit: 61s}                      | slurm: {timeLimit: 2m}
            slurm: {partition: ' a, b '}                 | slurm: {partition: 'a,b'}
            display: {backend: egl, resolution: 800X600} | display: {backend: EGL, resolution: 800x600}
            app: {workingDir: ~/work}                    | app: {workingDir: work}
            app: {workingDir: $HOME}                     | {}
            """)
    void spellingsGiveTheSamePlan(String typed, String clean) {
        assertThat(Yaml.plan(typed)).isEqualTo(Yaml.plan(clean));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            slurm: {timeLimit: 120}               | slurm.timeLimit: "120" is not a time
            slurm: {memory: 0G}                   | slurm.memory: "0G" is out of range
            slurm: {gpuType: 1g.5gb}              | slurm.gpuType: 1g.5gb is a MIG slice
            slurm: {gpuType: nvidia_a100_3g.20gb} | is a MIG slice
            display: {resolution: 20000x100}      | display.resolution: 20000x100 is out of range
            app: {image: i}                       | app.image: an image needs a command or a script
            app: {command: [a], script: b}        | not both
            app: {args: [a]}                      | app.args: there is no command
            app: {env: {A=B: c}}                  | app.env: "A=B" is not a variable
            """)
    void namesTheFieldAndTheCause(String spec, String message) {
        assertThatThrownBy(() -> resolve(spec, "{}", "{}"))
                .isInstanceOf(InvalidSpecException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesAnAppThatWouldNotFitInStatus() {
        assertThatThrownBy(() -> resolve("app: {command: [" + ("x".repeat(8000) + ",").repeat(20) + "]}", "{}", "{}"))
                .hasMessageContaining("128 KiB");
    }

    @Test
    void aMigSliceWithGraphicsIsAllowed() {
        assertThat(Yaml.plan("slurm: {gpuType: 1g.24gb+gfx}").slurm().gpuType()).isEqualTo("1g.24gb+gfx");
    }

    /** Stored digests must stay valid: if this fails, an upgrade would resubmit every waiting session. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{profile: a, slurm: {memory: 16G, nodes: 2}, app: {command: [x], env: {A: b, C: d}}}",
                "{app: {env: {C: d, A: b}, command: [x]}, slurm: {nodes: 2, memory: 16384Mi}, profile: A, display: {}}",
                "{profile: a, slurm: {memory: 16G, nodes: 2, timeLimit: 1h}, app: {command: [x], env: {A: b, C: d}},"
                        + " display: {resolution: 800x600}, idleTimeout: 1h, run: 2, stopped: false}"
            })
    void theDigestIgnoresSpellingOrderAndLiveFields(String spec) throws Exception {
        String fields = """
                {"/app/command":"[\\"x\\"]","/app/env/A":"\\"b\\"","/app/env/C":"\\"d\\"","/profile":"a",\
                "/slurm/memory":"16384","/slurm/nodes":"2"}""";

        assertThat(SpecDigest.of(Yaml.spec(spec)))
                .isEqualTo(UUID.nameUUIDFromBytes(fields.getBytes(UTF_8)).toString());
    }

    private static Plan resolve(String session, String profile, String tenant) throws InvalidSpecException {
        return Planner.resolve(
                        Yaml.spec(session),
                        Yaml.read(profile, ProfileSpec.class),
                        Yaml.read(tenant, Defaults.class),
                        Yaml.SITE)
                .plan();
    }
}
