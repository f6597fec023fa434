package dev.slurmvis.operator.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmvis.api.Plan;
import dev.slurmvis.operator.Yaml;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParaViewPlanTest {
    @Test
    void aServerHasNoDesktopAndABatchIsRequeuedAndNeverIdle() throws Exception {
        Plan server = Yaml.plan("{paraview: {server: {}}, idleTimeout: 1h}");
        assertThat(server.paraview())
                .isEqualTo(new Plan.ParaView(Plan.ParaView.Mode.Forward, "pvserver", List.of(), null, null, null));
        assertThat(List.of(server.display().vnc(), server.slurm().requeue(), server.idleTimeoutSeconds()))
                .containsExactly(false, false, 3600);

        Plan batch = Yaml.plan("{paraview: {batch: {script: $HOME/a.py}}, idleTimeout: 1h}");
        assertThat(batch.paraview().script()).isEqualTo("~/a.py");
        assertThat(batch.slurm().requeue()).isTrue();
        assertThat(batch.idleTimeoutSeconds()).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {paraview: {}}                                                  | either server or batch
        {paraview: {server: {connection: REVERSE}}}                     | paraview.server.reverse.host
        {paraview: {server: {}}, app: {command: [x]}}                   | paraview.executable
        {paraview: {server: {}}, app: {image: x}, slurm: {nodes: 2}}    | runs on one node
        {app: {image: x, command: [x], launch: perTask}}                | no image
        {slurm: {tasksPerSocket: 2}}                                    | slurm.tasksPerNode
        """)
    void whatCannotWorkIsNamed(String spec, String words) {
        assertThatThrownBy(() -> Yaml.plan(spec)).hasStackTraceContaining(words);
    }
}
