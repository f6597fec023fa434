package dev.slurmvis.operator.mail;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The site's SMTP server.
 *
 * @param tls {@code none}, {@code starttls} or {@code implicit}
 * @param domain for tenants without an address of their own
 * @param credentialsDir holds the files {@code username} and {@code password}
 */
public record MailSettings(
        String host,
        int port,
        String tls,
        String from,
        String domain,
        @Nullable Path credentialsDir) {}
