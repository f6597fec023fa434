package dev.slurmvis.api;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the operator, the gateway and the plugin agree on about a session's links. */
public final class Links {
    /** The key of the token that gives control, in the access Secret and its copy. */
    public static final String TOKEN = "token";

    /** The key of the token that only lets a viewer watch. */
    public static final String VIEW_TOKEN = "viewToken";

    /** Any change of this annotation of a session replaces its tokens. */
    public static final String ROTATE = Names.GROUP + "/rotate-tokens";

    /** The key that holds the {@link #stamp} of the tokens beside it. */
    public static final String STAMP = "tokensFor";

    private Links() {}

    /** The path of a session's page. Its sockets lie below it. */
    public static String path(String namespace, String name) {
        return "/s/" + namespace + "/" + name;
    }

    /** A browser sends the fragment to no server, so the token reaches no proxy's log. */
    public static String link(String url, String token) {
        return url + "#token=" + token;
    }

    /**
     * Names one pair of tokens. The gateway works it out from the session, so old tokens die with their run or at a
     * rotation even while the operator, which makes the new ones, is down.
     */
    public static String stamp(int attempt, int restarts, @Nullable Map<String, String> annotations) {
        String rotation = annotations == null ? null : annotations.get(ROTATE);
        return attempt + "." + restarts + (rotation == null ? "" : "." + Integer.toHexString(rotation.hashCode()));
    }

    /** The stamp of the tokens that are good now. There are none between runs. */
    public static Optional<String> stamp(SessionStatus status, @Nullable Map<String, String> annotations) {
        JobStatus job = status.job();
        return job == null || status.finished()
                ? Optional.empty()
                : Optional.of(stamp(status.attempt(), job.restarts(), annotations));
    }
}
