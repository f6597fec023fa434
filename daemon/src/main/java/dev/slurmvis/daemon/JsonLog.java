package dev.slurmvis.daemon;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.logging.ConsoleHandler;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.slf4j.MDC;

/** Writes what is logged through SLF4J to standard error, one JSON object a line, with the thread's MDC as fields. */
public final class JsonLog extends Formatter {
    private static final Map<String, Level> LEVELS =
            Map.of("debug", Level.FINE, "info", Level.INFO, "warn", Level.WARNING, "error", Level.SEVERE);

    /** Held because the log manager forgets the level of a logger that nobody refers to. */
    private static final Logger OURS = Logger.getLogger("dev.slurmvis");

    /** Warns at every start that our own API is an alpha version. */
    private static final Logger ALPHA_WARNINGS =
            Logger.getLogger("io.fabric8.kubernetes.client.dsl.internal.VersionUsageUtils");

    JsonLog() {}

    /**
     * Sets up logging for the process. Libraries stay at {@code warn} whatever the level, because their debug output
     * holds request bodies, Secrets among them.
     */
    public static void install(String level) {
        Level threshold = LEVELS.get(level.toLowerCase(Locale.ROOT));
        if (threshold == null) {
            throw new IllegalArgumentException("The log level is debug, info, warn or error, not \"" + level + "\"");
        }
        LogManager.getLogManager().reset();
        ConsoleHandler handler = new ConsoleHandler();
        handler.setFormatter(new JsonLog());
        handler.setLevel(Level.ALL);
        Logger.getLogger("").addHandler(handler);
        Logger.getLogger("").setLevel(Level.WARNING);
        OURS.setLevel(threshold);
        ALPHA_WARNINGS.setLevel(Level.OFF);
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, error) -> OURS.log(Level.SEVERE, "Thread " + thread.getName() + " died", error));
    }

    @Override
    public String format(LogRecord entry) {
        ObjectNode line = JsonNodeFactory.instance
                .objectNode()
                .put("time", entry.getInstant().truncatedTo(ChronoUnit.MILLIS).toString())
                .put("level", nameOf(entry.getLevel()))
                .put("logger", entry.getLoggerName())
                .put("message", formatMessage(entry));
        requireNonNullElse(MDC.getCopyOfContextMap(), Map.<String, String>of()).forEach(line::put);
        if (entry.getThrown() != null) {
            StringWriter trace = new StringWriter();
            entry.getThrown().printStackTrace(new PrintWriter(trace));
            line.put("error", trace.toString());
        }
        return line + "\n";
    }

    private static String nameOf(Level level) {
        return LEVELS.entrySet().stream()
                .filter(known -> known.getValue().equals(level))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("debug");
    }
}
