package dev.slurmvis.api.schema;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A short text that people type, which the API server refuses with advice rather than with a regular expression. The
 * schema admits numbers too, only so that {@code memory: 16} gets this advice instead of a type error.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Spelling {
    /** Must mean the same to Java and to RE2. */
    String syntax();

    String advice();
}
