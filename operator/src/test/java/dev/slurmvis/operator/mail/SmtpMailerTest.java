package dev.slurmvis.operator.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.mail.MessagingException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a server on loopback that offers a login and no TLS. */
class SmtpMailerTest {
    private final List<String> heard = new CopyOnWriteArrayList<>();

    @TempDir
    Path credentials;

    @Test
    void logsInAndKeepsTextOutOfTheHeaders() throws Exception {
        send("none", "ready\r\nBcc: other@example.org");

        assertThat(heard)
                .contains(
                        "AUTH PLAIN " + Base64.getEncoder().encodeToString("me\0me\0hush".getBytes(UTF_8)),
                        "RCPT TO:<alice@example.org>")
                .contains("Message-ID: <" + UUID.nameUUIDFromBytes("id".getBytes(UTF_8)) + "@slurmvis.dev>")
                .noneMatch(line -> line.startsWith("Bcc:"));
    }

    @Test
    void sendsNothingInTheClearWhenTlsIsAskedFor() {
        assertThatThrownBy(() -> send("starttls", "ready"))
                .isInstanceOf(MessagingException.class)
                .hasMessageContaining("STARTTLS");
        assertThat(heard).singleElement().asString().startsWith("EHLO");
    }

    private void send(String tls, String subject) throws Exception {
        Files.writeString(credentials.resolve("username"), "me\n");
        Files.writeString(credentials.resolve("password"), "hush\n");
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            new Thread(() -> serve(server)).start();
            new SmtpMailer(new MailSettings(
                            "localhost", server.getLocalPort(), tls, "vis@example.org", "", credentials))
                    .send("id", "alice@example.org", subject, "text");
        }
    }

    private void serve(ServerSocket server) {
        try (Socket client = server.accept()) {
            var lines = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
            client.getOutputStream().write("220 hello\r\n".getBytes(UTF_8));
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                heard.add(line);
                String reply = switch (line.split(" ", 2)[0]) {
                    case "EHLO" -> "250-hello\r\n250 AUTH PLAIN\r\n";
                    case "AUTH" -> "235 welcome\r\n";
                    case "DATA" -> "354 go on\r\n";
                    case "MAIL", "RCPT", ".", "QUIT" -> "250 ok\r\n";
                    default -> "";
                };
                client.getOutputStream().write(reply.getBytes(UTF_8));
            }
        } catch (IOException e) {
            heard.add(e.toString());
        }
    }
}
