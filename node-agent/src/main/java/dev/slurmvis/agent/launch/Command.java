package dev.slurmvis.agent.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A program for the gate or the check-in to start. No shell reads any of it. */
public record Command(
        List<String> arguments,
        Map<String, String> environment,
        String directory,
        @Nullable String wrapper) {

    /** The message that starts it; supervise.c reads the letters. */
    public List<String> toOrder(String verb) {
        List<String> fields = new ArrayList<>(List.of(verb, "d" + directory));
        environment.forEach((name, value) -> fields.add("e" + name + "=" + value));
        if (wrapper != null) {
            fields.add("w" + wrapper);
        }
        arguments.forEach(argument -> fields.add("a" + argument));
        return fields;
    }
}
