package dev.slurmvis.operator.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmvis.daemon.Allowance;
import dev.slurmvis.operator.slurm.SlurmException.Kind;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries calls to whichever slurmrestd answers, in the newest API version that it and this client share. */
public final class Restd {
    static final int NEWEST = 45;
    static final int OLDEST = 40;
    private static final int BURST = 6;

    private static final Logger LOG = LoggerFactory.getLogger(Restd.class);

    private final List<String> urls;
    private final OkHttpClient http;
    private final Tokens tokens;
    /** Keeps a flood of sessions from flooding slurmctld. */
    private final Allowance pace;

    private final MeterRegistry metrics;
    private final Map<String, Integer> versions = new ConcurrentHashMap<>();
    private final AtomicInteger preferred = new AtomicInteger();

    /**
     * One request.
     *
     * @param operation its name in the metrics
     * @param path with {@code {v}} for the API version
     * @param once true if carrying it out twice would do harm
     * @param eachJob takes the reply's jobs one by one; after a failover, it may see some twice
     */
    record Call(
            String operation,
            String user,
            String method,
            String path,
            @Nullable JsonNode body,
            boolean once,
            @Nullable Consumer<JsonNode> eachJob) {
        Call(String operation, String user, String method, String path, @Nullable JsonNode body, boolean once) {
            this(operation, user, method, path, body, once, null);
        }

        Call withEachJob(Consumer<JsonNode> taker) {
            return new Call(operation, user, method, path, body, once, taker);
        }

        static Call get(String operation, String user, String path) {
            return new Call(operation, user, "GET", path, null, false);
        }
    }

    public Restd(List<String> urls, OkHttpClient http, Tokens tokens, int callsPerSecond, MeterRegistry metrics) {
        this.urls = urls.stream().map(url -> url.replaceFirst("/+$", "")).toList();
        this.http = http;
        this.tokens = tokens;
        this.pace = new Allowance(BURST, Duration.ofSeconds(1).dividedBy(callsPerSecond), System.nanoTime());
        this.metrics = metrics;
    }

    /** Tries each URL once, beginning with the last that worked. */
    JsonNode send(Call call) throws SlurmException {
        int first = preferred.get();
        for (int tried = 1; ; tried++) {
            int index = (first + tried - 1) % urls.size();
            try {
                return sendTo(urls.get(index), call);
            } catch (SlurmException e) {
                if (e.kind() == Kind.REFUSED) {
                    throw e;
                }
                preferred.compareAndSet(index, (index + 1) % urls.size());
                if (tried == urls.size() || (call.once() && e.kind() == Kind.UNANSWERED)) {
                    throw e;
                }
            }
        }
    }

    /** The N of v0.0.N at the server in use, if a call has been there. */
    int version() {
        return versions.getOrDefault(urls.get(preferred.get()), OLDEST);
    }

    private JsonNode sendTo(String url, Call call) throws SlurmException {
        Integer known = versions.get(url);
        try {
            return exchange(url, known != null ? known : discover(url, call.user()), call);
        } catch (SlurmException e) {
            if (e.kind() == Kind.UNSUPPORTED && call.path().startsWith("/slurm/")) {
                // Slurm has been upgraded past the version in use.
                versions.remove(url);
            }
            throw e;
        }
    }

    /** Asks by ping, since the OpenAPI document weighs over a megabyte. */
    private int discover(String url, String user) throws SlurmException {
        for (int version = NEWEST; version >= OLDEST; version--) {
            try {
                exchange(url, version, Call.get("ping", user, "/slurm/{v}/ping"));
                versions.put(url, version);
                LOG.info("Using API v0.0.{} of {}", version, url);
                return version;
            } catch (SlurmException e) {
                if (e.kind() != Kind.UNSUPPORTED) {
                    // The call that this was for has not been sent, whatever became of the ping.
                    throw new SlurmException(
                            e.kind() == Kind.UNAUTHENTICATED ? e.kind() : Kind.UNREACHABLE, e.getMessage());
                }
            }
        }
        throw new SlurmException(
                Kind.UNSUPPORTED,
                "%s offers none of the API versions v0.0.%d to v0.0.%d; slurmrestd must be from Slurm 23.11 or later"
                        .formatted(url, OLDEST, NEWEST));
    }

    private JsonNode exchange(String url, int version, Call call) throws SlurmException {
        LockSupport.parkNanos(pace.book(System.nanoTime()).toNanos());
        Timer.Sample started = Timer.start(metrics);
        String outcome = "ok";
        try {
            return execute(
                    url,
                    call,
                    new Request.Builder()
                            .url(url + call.path().replace("{v}", "v0.0." + version))
                            .header("X-SLURM-USER-NAME", call.user())
                            .header("X-SLURM-USER-TOKEN", tokens.forUser(call.user()))
                            .header("Accept", "application/json")
                            .method(call.method(), call.body() == null ? null : new JsonBody(call.body(), call.once()))
                            .build());
        } catch (SlurmException e) {
            outcome = e.kind().name().toLowerCase(Locale.ROOT);
            throw e;
        } finally {
            started.stop(Timer.builder("slurmvis.slurm.calls")
                    .description("Calls to slurmrestd")
                    .tags("operation", call.operation(), "outcome", outcome)
                    .serviceLevelObjectives(Stream.of(10, 50, 250, 1000, 5000, 20_000)
                            .map(Duration::ofMillis)
                            .toArray(Duration[]::new))
                    .register(metrics));
        }
    }

    private JsonNode execute(String url, Call call, Request request) throws SlurmException {
        try (Response response = http.newCall(request).execute()) {
            return check(url, response.code(), Replies.read(response.body().byteStream(), call.eachJob()));
        } catch (ConnectException | NoRouteToHostException | UnknownHostException e) {
            throw new SlurmException(Kind.UNREACHABLE, "cannot connect to " + url);
        } catch (SSLHandshakeException | SSLPeerUnverifiedException e) {
            throw new SlurmException(Kind.UNREACHABLE, "TLS with " + url + " failed: " + e.getMessage());
        } catch (IOException e) {
            throw new SlurmException(Kind.UNANSWERED, "no answer from " + url + ": " + e.getMessage());
        }
    }

    private static JsonNode check(String url, int status, JsonNode reply) throws SlurmException {
        // A job's id comes first: Slurm may create the job and still report an error.
        if (reply.path("job_id").asLong() > 0) {
            return reply;
        }
        JsonNode error = reply.path("errors").path(0);
        if (error.isObject()) {
            int code = error.path("error_number").asInt(SlurmException.UNSPECIFIED);
            String fromSite = reply.path("job_submit_user_msg").asText().strip();
            // A site's submit filter may refuse with any number, or with none; its own words are what counts.
            throw fromSite.isEmpty() || code >= 2000
                    ? SlurmException.numbered(
                            code, (error.path("error").asText() + (fromSite.isEmpty() ? "" : ": " + fromSite)))
                    : new SlurmException(Kind.REFUSED, code, fromSite);
        }
        if (status == 200 && reply.isObject()) {
            return reply;
        }
        throw switch (status) {
            case 401, 403, 511 -> new SlurmException(Kind.UNAUTHENTICATED, url + " does not accept the token");
            case 404 -> new SlurmException(Kind.UNSUPPORTED, url + " does not offer this part of the API");
            default ->
                new SlurmException(Kind.UNANSWERED, url + " answered HTTP " + status + ", and not as slurmrestd does");
        };
    }

    /** OkHttp silently sends a request again when a connection breaks, unless its body is one-shot. */
    private static final class JsonBody extends RequestBody {
        private final byte[] bytes;
        private final boolean once;

        JsonBody(JsonNode json, boolean once) {
            this.bytes = json.toString().getBytes(UTF_8);
            this.once = once;
        }

        @Override
        public MediaType contentType() {
            return MediaType.get("application/json");
        }

        @Override
        public long contentLength() {
            return bytes.length;
        }

        @Override
        public void writeTo(BufferedSink sink) throws IOException {
            sink.write(bytes);
        }

        @Override
        public boolean isOneShot() {
            return once;
        }
    }
}
