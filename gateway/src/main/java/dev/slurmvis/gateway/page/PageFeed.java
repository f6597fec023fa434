package dev.slurmvis.gateway.page;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmvis.gateway.cluster.Resizer;
import dev.slurmvis.gateway.cluster.Snapshot;
import dev.slurmvis.gateway.visit.Farewell;
import dev.slurmvis.gateway.visit.Service;
import dev.slurmvis.gateway.visit.Visit;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import java.net.ProtocolException;
import java.time.InstantSource;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The page's own socket: it gets each new {@link PageState} as JSON, and may say {@code resize 1280x720}. */
public final class PageFeed implements Service {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern RESIZE = Pattern.compile("resize ([0-9]{1,5})x([0-9]{1,5})");

    private final Visit visit;
    private final Resizer resizer;
    private final InstantSource clock;
    private @Nullable PageState sent;

    public PageFeed(Visit visit, Resizer resizer, InstantSource clock) {
        this.visit = visit;
        this.resizer = resizer;
        this.clock = clock;
    }

    @Override
    public void start(Snapshot session) {
        changed(session);
    }

    @Override
    public void changed(Snapshot session) {
        send(PageState.of(visit.grant(), session));
    }

    @Override
    public void revoked(Optional<Snapshot> session) {
        send(PageState.last(visit.grant(), session));
    }

    @Override
    public void receive(ByteBuf message) throws ProtocolException {
        Matcher size = RESIZE.matcher(message.toString(US_ASCII));
        if (!size.matches()) {
            throw new ProtocolException("not a request of the page");
        }
        if (visit.grant().control()) {
            resizer.ask(visit.grant().session(), Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)));
        }
    }

    @Override
    public void writabilityChanged() {
        visit.end(Farewell.SILENT);
    }

    private void send(PageState state) {
        if (!state.equals(sent)) {
            sent = state;
            // With our time, the page counts down correctly on a machine whose clock is wrong.
            ObjectNode json = JSON.<ObjectNode>valueToTree(state).put("now", clock.millis());
            var unused = visit.channel().writeAndFlush(new TextWebSocketFrame(json.toString()));
        }
    }
}
