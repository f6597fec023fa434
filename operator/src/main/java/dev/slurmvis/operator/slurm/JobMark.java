package dev.slurmvis.operator.slurm;

import dev.slurmvis.api.Texts;

/**
 * Ties a job to one attempt of one session. It is written to both the name and the comment, since a site's submit
 * filter or the user may change either. No job is trusted or touched without it: the id in a status could be anyone's.
 */
public record JobMark(String namespace, String session, String sessionUid, int attempt) {

    private static final String NAME = "vis-";
    private static final String COMMENT = "slurmvis:";

    static boolean anyIsOn(Job job) {
        return job.name().startsWith(NAME) || job.comment().startsWith(COMMENT);
    }

    public String name() {
        return namePrefix() + attempt;
    }

    public String comment() {
        return commentPrefix() + attempt;
    }

    public boolean isOn(Job job) {
        return job.name().equals(name()) || job.comment().equals(comment());
    }

    /** Whether the job is from an earlier attempt of the same session. */
    public boolean supersedes(Job job) {
        return isEarlier(job.name(), namePrefix()) || isEarlier(job.comment(), commentPrefix());
    }

    private boolean isEarlier(String text, String prefix) {
        String rest = text.startsWith(prefix) ? text.substring(prefix.length()) : "";
        return rest.matches("[0-9]{1,9}") && Integer.parseInt(rest) < attempt;
    }

    private String namePrefix() {
        return NAME + session + "-" + Texts.tail(sessionUid, 12) + "-";
    }

    private String commentPrefix() {
        return COMMENT + namespace + "/" + session + ":" + sessionUid + ":";
    }
}
