package dev.slurmvis.operator.plan;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request that cannot be carried out as written. The message names the field and says what to write. */
public final class InvalidSpecException extends Exception {
    InvalidSpecException(String field, @Nullable String problem) {
        super(field + ": " + problem);
    }

    /** Runs one of the API's parsers, and names the field if it objects. */
    static <T> T parsing(String field, String text, Function<String, T> parser) throws InvalidSpecException {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new InvalidSpecException(field, e.getMessage());
        }
    }
}
