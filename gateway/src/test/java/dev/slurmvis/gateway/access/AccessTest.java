package dev.slurmvis.gateway.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.gateway.cluster.SessionKey;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class AccessTest {
    private static final SessionKey SCENE = new SessionKey("alice", "scene");

    @Property(seed = "6", tries = 200)
    void failuresNeverOutrunTheirBudgetAndCostNobodyElse(@ForAll List<@IntRange(max = 1500) Integer> pauses) {
        var millis = new AtomicLong();
        var limit = new FailureLimit(() -> Instant.ofEpochMilli(millis.get()));
        long failures = 0;
        for (int pause : pauses) {
            millis.addAndGet(pause);
            if (limit.allows("a", SCENE)) {
                limit.failed("a", SCENE);
                failures++;
            }
        }
        assertThat(failures)
                .isBetween(
                        (long) Math.min(pauses.size(), FailureLimit.BURST),
                        FailureLimit.BURST + millis.get() / FailureLimit.COST.toMillis());
        assertThat(limit.allows("b", SCENE)).isTrue();
        assertThat(limit.allows("a", new SessionKey("bob", "scene"))).isTrue();
    }

    @Example
    void onlyOurProxiesAreBelievedAboutAnAddress() {
        var peer = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
        var headers = new DefaultHttpHeaders().add("X-Forwarded-For", "198.51.100.1, 198.51.100.2");

        assertThat(new Callers("", 1).address(headers, peer)).isEqualTo("198.51.100.2");
        assertThat(new Callers("", 0).address(headers, peer))
                .isEqualTo(peer.getAddress().getHostAddress());
    }
}
