package dev.slurmvis.operator.doctor;

import java.io.PrintStream;

/** Prints each finding as it is made, so that a check that hangs shows where. */
final class Report {
    private final PrintStream out;
    private int errors;
    private int warnings;

    Report(PrintStream out) {
        this.out = out;
    }

    void ok(String subject, String fact) {
        print("ok", subject, fact);
    }

    void error(String subject, String problemAndRemedy) {
        problem(true, subject, problemAndRemedy);
    }

    void warning(String subject, String problemAndRemedy) {
        problem(false, subject, problemAndRemedy);
    }

    void problem(boolean error, String subject, String problemAndRemedy) {
        errors += error ? 1 : 0;
        warnings += error ? 0 : 1;
        print(error ? "ERROR" : "WARNING", subject, problemAndRemedy);
    }

    /** Returns the exit code. The plugin goes by the line that this prints. */
    int conclude() {
        out.printf("%nErrors: %d. Warnings: %d.%n", errors, warnings);
        return errors == 0 ? 0 : 1;
    }

    // Some of the text is an agent's or a server's, and goes to an administrator's terminal.
    private void print(String level, String subject, String text) {
        out.println("%-7s  %s: %s".formatted(level, subject, text).replaceAll("\\p{Cc}+", " "));
    }
}
