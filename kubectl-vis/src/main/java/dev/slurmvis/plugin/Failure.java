package dev.slurmvis.plugin;

/** Ends the command with exit code 1. Its message is all that the user sees. */
public final class Failure extends RuntimeException {
    public Failure(String message) {
        super(message);
    }

    /** For a program that has already said what went wrong. */
    public static Failure alreadyTold() {
        return new Failure("");
    }
}
