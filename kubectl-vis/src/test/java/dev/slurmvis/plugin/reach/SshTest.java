package dev.slurmvis.plugin.reach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmvis.api.Texts;
import dev.slurmvis.plugin.Failure;
import java.io.IOException;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;

class SshTest {
    @Example
    void theOperatorsCommandsAreUnderstood() {
        assertThat(Ssh.parse("ssh -p 2222 -J a@edge:22,a@inner -N -L 5901:gpu1:5901 a@login", null))
                .isEqualTo(new Ssh(
                        List.of("-p", "2222", "-J", "a@edge:22,a@inner", "a@login"), List.of("-L", "5901:gpu1:5901")));
        assertThat(Ssh.parse("ssh -N -R 20001:localhost:11111 a@login2", null).forwarding())
                .containsExactly("-R", "20001:localhost:11111");
        assertThat(Ssh.parse("ssh a@login", null)).isEqualTo(new Ssh(List.of("a@login"), List.of()));
    }

    @Example
    void anythingElseIsRefused() {
        for (String command : List.of("ssh -oProxyCommand=x", "ssh a@login id", "ssh -J -x a@login", "sh a@login")) {
            assertThatThrownBy(() -> Ssh.parse(command, null)).isInstanceOf(Failure.class);
        }
    }

    @Property(seed = "6", tries = 60)
    void aQuotedWordReachesTheShellAsItIs(@ForAll @CharRange(from = '\t', to = '~') String word) throws IOException {
        Process shell = new ProcessBuilder("sh", "-c", "printf %s " + Texts.quotedForShell(word)).start();
        assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8)).isEqualTo(word);
    }
}
