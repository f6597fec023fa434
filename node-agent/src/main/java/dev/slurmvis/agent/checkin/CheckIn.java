package dev.slurmvis.agent.checkin;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What a job says of itself. None of it is trusted: it picks the session to check, and shapes only its own pod. */
public record CheckIn(
        String namespace, String name, String sessionUid, int attempt, int restarts, boolean first, Account account) {

    private static final Pattern NAME = Pattern.compile("[a-z0-9]([-.a-z0-9]{0,61}[a-z0-9])?");
    private static final Pattern COUNT = Pattern.compile("[0-9]{1,9}");

    /** Reads KEY=VALUE fields, or throws an {@link IllegalArgumentException} that names the bad one. */
    public static CheckIn parse(List<String> fields) {
        Map<String, String> values = new HashMap<>();
        for (String field : fields) {
            String[] pair = field.split("=", 2);
            values.put(pair[0], pair.length > 1 ? pair[1] : "");
        }
        return new CheckIn(
                value(values, "namespace", NAME),
                value(values, "name", NAME),
                value(values, "uid", NAME),
                Integer.parseInt(value(values, "attempt", COUNT)),
                Integer.parseInt(value(values, "restarts", COUNT)),
                value(values, "first", COUNT).equals("1"),
                Account.parse(values.getOrDefault("passwd", ""), values.getOrDefault("groups", "")));
    }

    private static String value(Map<String, String> values, String key, Pattern form) {
        String value = values.get(key);
        if (value == null || !form.matcher(value).matches()) {
            throw new IllegalArgumentException("its " + key + " is missing or malformed");
        }
        return value;
    }
}
