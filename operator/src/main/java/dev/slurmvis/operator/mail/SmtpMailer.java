package dev.slurmvis.operator.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;

/** Sends mail by SMTP. */
public final class SmtpMailer implements Mailer {
    private static final String TIMEOUT_MILLIS = "15000";

    private final MailSettings settings;
    private final Session smtp;

    public SmtpMailer(MailSettings settings) {
        this.settings = settings;
        Properties properties = new Properties();
        properties.putAll(Map.of(
                "mail.smtp.host", settings.host(),
                "mail.smtp.port", String.valueOf(settings.port()),
                "mail.smtp.starttls.enable", String.valueOf(settings.tls().equals("starttls")),
                "mail.smtp.starttls.required", String.valueOf(settings.tls().equals("starttls")),
                "mail.smtp.ssl.enable", String.valueOf(settings.tls().equals("implicit")),
                "mail.smtp.connectiontimeout", TIMEOUT_MILLIS,
                "mail.smtp.timeout", TIMEOUT_MILLIS,
                "mail.smtp.writetimeout", TIMEOUT_MILLIS));
        smtp = Session.getInstance(properties);
    }

    @Override
    public void send(String id, String to, String subject, String text) throws MessagingException, IOException {
        MimeMessage message = new MimeMessage(smtp) {
            @Override
            protected void updateMessageID() throws MessagingException {
                setHeader("Message-ID", "<" + UUID.nameUUIDFromBytes(id.getBytes(UTF_8)) + "@slurmvis.dev>");
            }
        };
        message.setFrom(new InternetAddress(settings.from(), true));
        message.setRecipient(Message.RecipientType.TO, new InternetAddress(to, true));
        message.setHeader("Auto-Submitted", "auto-generated");
        message.setSubject(subject, UTF_8.name());
        message.setText(text, UTF_8.name());
        Path credentials = settings.credentialsDir();
        if (credentials == null) {
            Transport.send(message);
        } else {
            Transport.send(
                    message,
                    Files.readString(credentials.resolve("username")).strip(),
                    Files.readString(credentials.resolve("password")).strip());
        }
    }
}
