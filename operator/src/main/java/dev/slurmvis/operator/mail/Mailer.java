package dev.slurmvis.operator.mail;

import jakarta.mail.MessagingException;
import java.io.IOException;

/** Sends plain-text mail. */
public interface Mailer {
    /** The same id gives the same Message-ID, by which mail systems drop a copy sent again after a crash. */
    void send(String id, String to, String subject, String text) throws MessagingException, IOException;
}
