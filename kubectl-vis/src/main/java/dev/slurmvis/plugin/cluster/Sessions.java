package dev.slurmvis.plugin.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import dev.slurmvis.api.Names;
import dev.slurmvis.plugin.Failure;
import dev.slurmvis.plugin.local.Programs;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sessions of one namespace, with no more rights than a tenant has. */
public record Sessions(Kubectl kubectl) {
    public static final String RESOURCE = "vissessions." + Names.GROUP;

    /** The operator adds a new Secret to the tenant's role a moment after the status has named it. */
    private static final Duration ROLE_DELAY = Duration.ofSeconds(5);

    private record Items(List<Session> items) {}

    private record Event(String type, JsonNode object) {}

    /** The named session or, with no name, the one that the user must mean. */
    public Session find(@Nullable String name) throws IOException {
        return name != null
                ? parse(kubectl.read("get", reference(name), "--output=json"))
                : theOnlyOne(Json.MAPPER
                        .readValue(kubectl.read("get", RESOURCE, "--output=json"), Items.class)
                        .items());
    }

    static Session theOnlyOne(List<Session> all) {
        List<Session> live =
                all.stream().filter(session -> !session.status().finished()).toList();
        List<Session> candidates = live.isEmpty() ? all : live;
        if (candidates.size() == 1) {
            return candidates.get(0);
        }
        throw new Failure(
                all.isEmpty()
                        ? "this namespace has no session. `kubectl vis start` starts one."
                        : "name one of the sessions: "
                                + candidates.stream().map(Session::name).collect(Collectors.joining(", ")));
    }

    public Session create(JsonNode manifest) throws IOException {
        return parse(kubectl.send(manifest.toString(), "create", "--filename=-", "--output=json"));
    }

    /** Under a field manager of its own, so that GitOps tools can tell these edits from theirs. */
    public Session patch(Session session, Map<String, ?> patch) throws IOException {
        // In a file, because Windows mangles the quotes of an argument.
        var file = Programs.privateFile(".json", Json.MAPPER.writeValueAsString(patch));
        file.toFile().deleteOnExit();
        return parse(kubectl.read(
                "patch",
                reference(session.name()),
                "--type=merge",
                "--field-manager=kubectl-vis",
                "--output=json",
                "--patch-file=" + file));
    }

    /** Shows each version of a session to {@code reached}, until that is satisfied. */
    public Session await(Session from, @Nullable Duration timeout, Predicate<Session> reached) throws IOException {
        if (reached.test(from)) {
            return from;
        }
        var late = new CompletableFuture<Boolean>();
        if (timeout != null) {
            var unused = late.completeOnTimeout(true, timeout.toMillis(), TimeUnit.MILLISECONDS);
        }
        // The API server ends a watch after a while, and a queue can take longer.
        while (true) {
            Process watch =
                    kubectl.start("get", reference(from.name()), "--watch", "--output-watch-events", "--output=json");
            var unused = late.thenRun(watch.toHandle()::destroy);
            try (MappingIterator<Event> events =
                    Json.MAPPER.readerFor(Event.class).readValues(watch.getInputStream())) {
                while (events.hasNextValue()) {
                    Event event = events.nextValue();
                    if (event.type().equals("DELETED")) {
                        throw new Failure("the session " + from.name() + " has been deleted");
                    }
                    if (!event.type().equals("ERROR")) {
                        Session session = Json.MAPPER.treeToValue(event.object(), Session.class);
                        if (reached.test(session)) {
                            return session;
                        }
                    }
                }
                if (late.isDone()) {
                    throw new Failure("timed out waiting for " + from.name() + ", which is left as it is");
                }
                Kubectl.requireSuccess(watch);
            } finally {
                watch.toHandle().destroy();
            }
        }
    }

    /** The access Secret's values. */
    public Map<String, String> credentials(Session session) throws IOException {
        String[] get = {"get", "secret/" + Names.accessSecret(session.name()), "--output=json"};
        Instant deadline = Instant.now().plus(ROLE_DELAY);
        String secret = kubectl.tryRead(get).orElse(null);
        while (secret == null) {
            // A tenant may not watch roles, so there is no event to wait for.
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            secret = Instant.now().isBefore(deadline) ? kubectl.tryRead(get).orElse(null) : kubectl.read(get);
        }
        Map<String, String> values = new HashMap<>();
        for (var entry : Json.MAPPER.readTree(secret).path("data").properties()) {
            values.put(
                    entry.getKey(),
                    new String(Base64.getDecoder().decode(entry.getValue().asText()), UTF_8));
        }
        return values;
    }

    public static String reference(String name) {
        return RESOURCE + "/" + name;
    }

    private static Session parse(String json) throws IOException {
        return Json.MAPPER.readValue(json, Session.class);
    }
}
