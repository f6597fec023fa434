package dev.slurmvis.e2e.operator;

import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.Session;
import java.util.List;
import java.util.stream.Stream;

/** What the lab's SMTP server has delivered. */
final class Mailbox {
    private Mailbox() {}

    /** The mails about a session, oldest first, leaving out those about earlier sessions of the same name. */
    static List<String> about(Lab lab, Session session) {
        String mails = lab.login().as(session.namespace()).sh("""
                find Maildir/new -type f -newermt '%s' | xargs -r grep -l '^Subject: Session %s ' | xargs -r ls -tr |
                  while read -r mail; do cat "$mail"; printf '\\f'; done
                """.formatted(
                        session.resource().require().getMetadata().getCreationTimestamp(), session.name()));
        return Stream.of(mails.split("\f")).filter(mail -> !mail.isBlank()).toList();
    }
}
