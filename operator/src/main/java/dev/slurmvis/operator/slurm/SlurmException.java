package dev.slurmvis.operator.slurm;

import static java.util.Objects.requireNonNull;

/** A call that slurmrestd did not answer, or answered with an error. The message never holds a token. */
public final class SlurmException extends Exception {
    /** Slurm's number for "Unspecified error". */
    public static final int UNSPECIFIED = -1;

    static final int UNKNOWN_JOB = 2017;
    static final int ALREADY_DONE = 2021;

    private final Kind kind;
    private final int code;

    /** What a caller may conclude. */
    public enum Kind {
        /** The request did not reach the controller. */
        UNREACHABLE,
        /** The request may or may not have been carried out. */
        UNANSWERED,
        /** The token was not accepted, or could not be made. */
        UNAUTHENTICATED,
        /** slurmrestd has no API version that this client speaks. */
        UNSUPPORTED,
        /** Slurm understood, and said no. */
        REFUSED
    }

    public SlurmException(Kind kind, int code, String message) {
        super(message);
        this.kind = kind;
        this.code = code;
    }

    SlurmException(Kind kind, String message) {
        this(kind, UNSPECIFIED, message);
    }

    /** Sorts by Slurm's own number, since the HTTP status of one error differs between releases. */
    static SlurmException numbered(int code, String message) {
        Kind kind = switch (code) {
            // No connection, rate limited, or a backup controller that is standing by.
            case 1001, 1800, 1804, 2027, 2131, 7000 -> Kind.UNREACHABLE;
            case 1007, 6000, 6001 -> Kind.UNAUTHENTICATED;
            // EAGAIN, which releases before 26.05 give at MaxJobCount.
            case 11 -> Kind.REFUSED;
            default -> code < 2000 || (code >= 5000 && code < 6000) ? Kind.UNANSWERED : Kind.REFUSED;
        };
        return new SlurmException(kind, code, message);
    }

    public Kind kind() {
        return kind;
    }

    /** Slurm's {@code error_number}. */
    public int code() {
        return code;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
