package dev.slurmvis.rfb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.EOFException;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RfbClientTest {
    /** The script's challenge under "password", by OpenSSL's DES. */
    private static final String ANSWER = "5645abeb5f1e6475e8feb11beb66ea19";

    @Test
    void logsInAndSharesTheDesktop() throws Exception {
        try (var server = new ScriptedServer(Script.login(640, 480))) {
            try (var client = server.connect()) {
                assertThat(client.width()).isEqualTo(640);
                assertThat(client.height()).isEqualTo(480);
                assertThat(client.name()).isEqualTo("desk");
            }
            assertThat(HexFormat.of().formatHex(server.heard())).startsWith("02" + ANSWER + "01");
        }
    }

    @Test
    void aRefusedPasswordHasItsOwnException() throws Exception {
        try (var server = new ScriptedServer(Script.challenge().s32(1).counted("check failed"))) {
            assertThatThrownBy(server::connect)
                    .isInstanceOf(PasswordRefusedException.class)
                    .hasMessageContaining("check failed");
        }
    }

    static Stream<Arguments> badServers() {
        return Stream.of(
                arguments(new Script().text("SSH-2.0-OpenSSH\n"), "does not speak RFB 3.8"),
                arguments(new Script().text("RFB 003.003\n"), "does not speak RFB 3.8"),
                arguments(Script.greeting().u8(0).counted("too many"), "too many"),
                arguments(Script.greeting().u8(0).s32(-1), "reason of 4294967295 bytes"),
                arguments(Script.greeting().u8(1, 1), "without a password"),
                arguments(Script.greeting().u8(2, 2, 1), "without a password"),
                arguments(Script.greeting().u8(1, 19), "only security types {19}"),
                arguments(Script.login(65535, 65535), "screen of 65535x65535"),
                arguments(Script.challenge().s32(0).u16(4, 4).s32(0, 0, 0, 0, 5000), "name of 5000 bytes"),
                arguments(Script.login(4, 4).resize(0, 4), "screen of 0x4"),
                arguments(Script.login(4, 4).pixels(3, 3, 2, 1), "outside its screen"),
                arguments(Script.login(4, 4).u8(0, 0).u16(1, 0, 0, 4, 4).s32(7), "encoding 7"),
                arguments(Script.login(4, 4).u8(3, 0, 0, 0).s32(1 << 30), "clipboard of 1073741824 bytes"),
                arguments(Script.login(4, 4).u8(99), "unknown type 99"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badServers")
    void refusesABadServer(Script script, String message) throws Exception {
        try (var server = new ScriptedServer(script)) {
            assertThatThrownBy(() -> {
                        try (var client = server.connect()) {
                            client.capture();
                        }
                    })
                    .isInstanceOf(ProtocolException.class)
                    .hasMessageContaining(message);
        }
    }

    @Test
    void givesUpOnASilentServer() throws Exception {
        try (var server = new ScriptedServer(Script.greeting())) {
            assertThatThrownBy(() -> server.connect(Duration.ofMillis(100))).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void neverReturnsHalfAFrame() throws Exception {
        try (var server =
                        new ScriptedServer(Script.login(4, 4).pixels(0, 0, 4, 3).hangUp());
                var client = server.connect()) {
            assertThatThrownBy(client::capture).isInstanceOf(EOFException.class);
        }
    }

    @Test
    void followsAChangeOfSize() throws Exception {
        try (var server = new ScriptedServer(Script.login(2, 2).resize(5, 3).pixels(0, 0, 5, 3));
                var client = server.connect()) {
            Frame frame = client.capture();

            assertThat(frame.pixels()).hasSize(15).endsWith(Script.colourAt(4, 2));
            assertThat(client.width()).isEqualTo(5);
        }
    }

    @Test
    void refusesToCaptureBeyondTheScreen() throws Exception {
        try (var server = new ScriptedServer(Script.login(4, 4));
                var client = server.connect()) {
            assertThatThrownBy(() -> client.capture(2, 2, Integer.MAX_VALUE, 1)).hasMessageContaining("screen of 4x4");
        }
    }

    @Test
    void keepsAClipboardThatArrivesDuringACapture() throws Exception {
        Script script =
                Script.login(1, 1).clipboard("café").u8(2).pixels(0, 0, 1, 1).clipboard("later");
        try (var server = new ScriptedServer(script);
                var client = server.connect()) {
            client.capture();

            assertThat(client.receiveClipboard()).isEqualTo("café");
            assertThat(client.receiveClipboard()).isEqualTo("later");
        }
    }

    @Test
    void sendsInput() throws Exception {
        try (var server = new ScriptedServer(Script.login(640, 480))) {
            try (var client = server.connect()) {
                client.pointer(300, 2, RfbClient.RIGHT_BUTTON);
                client.type("é€\n");
                client.sendClipboard("ü");
                assertThatThrownBy(() -> client.sendClipboard("€")).hasMessageContaining("Latin-1");
            }
            var expected = new Script().u8(5, 4).u16(300, 2);
            for (int keysym : new int[] {0xE9, 0x010020AC, 0xFF0D}) {
                expected.u8(4, 1, 0, 0).s32(keysym).u8(4, 0, 0, 0).s32(keysym);
            }
            assertThat(server.heard())
                    .endsWith(expected.u8(6, 0, 0, 0).counted("ü").toBytes());
        }
    }
}
