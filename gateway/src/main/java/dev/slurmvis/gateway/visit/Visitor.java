package dev.slurmvis.gateway.visit;

import static java.util.Objects.requireNonNull;

import dev.slurmvis.gateway.access.Grant;
import dev.slurmvis.gateway.cluster.SessionKey;
import dev.slurmvis.gateway.cluster.Snapshot;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.timeout.IdleStateEvent;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One socket. Its first message is the token, where no proxy logs it, and the client then waits to be spoken to. From
 * there on a {@link Service} has the socket, for as long as the token stays good.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, and that is handled.
final class Visitor extends SimpleChannelInboundHandler<WebSocketFrame> implements Visit {
    private static final Logger LOG = LoggerFactory.getLogger(Visitor.class);
    private static final int MAX_TOKEN = 256;
    private static final int TOKEN_SECONDS = 10;
    private static final int LINGER_SECONDS = 10;
    private static final int MISSED_PINGS = 3;

    /** A token may reach its user a moment before the watch brings it here. The wait also slows guessing. */
    private static final int CATCH_UP_SECONDS = 1;

    private final Reception reception;
    private final Channel channel;
    private final String address;
    private final SessionKey key;
    private final Service.Factory purpose;
    private Runnable unsubscribe = () -> {};
    private @Nullable Future<?> deadline;
    private @Nullable String token;
    private @Nullable Grant grant;
    private @Nullable Service service;
    private int unansweredPings;
    private boolean ended;

    Visitor(Reception reception, Channel channel, String address, SessionKey key, Service.Factory purpose) {
        this.reception = reception;
        this.channel = channel;
        this.address = address;
        this.key = key;
        this.purpose = purpose;
    }

    @Override
    public Channel channel() {
        return channel;
    }

    @Override
    public Grant grant() {
        return requireNonNull(grant);
    }

    @Override
    public void countFailure() {
        reception.failures.failed(address, key);
    }

    @Override
    public void end(Farewell why) {
        if (release()) {
            reception
                    .metrics
                    .counter("slurmvis.gateway.closes", "reason", why.name())
                    .increment();
            LOG.debug("Closing a socket of {} from {}: {}", key, address, why);
            // A client that reads nothing would never take the farewell.
            setDeadline(LINGER_SECONDS, channel::close);
            channel.writeAndFlush(new CloseWebSocketFrame(why.code, why.reason))
                    .addListener(ChannelFutureListener.CLOSE);
        }
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        setDeadline(TOKEN_SECONDS, () -> end(Farewell.SILENT));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
        unansweredPings = 0;
        if (ended || frame instanceof PongWebSocketFrame) {
            return;
        }
        if (frame instanceof PingWebSocketFrame) {
            if (channel.isWritable()) {
                channel.writeAndFlush(new PongWebSocketFrame(frame.content().retain()));
            }
        } else if (frame instanceof CloseWebSocketFrame) {
            end(Farewell.FINISHED);
        } else if (service != null) {
            try {
                service.receive(frame.content());
            } catch (IOException e) {
                end(Farewell.MALFORMED);
            }
        } else if (token == null
                && frame instanceof TextWebSocketFrame text
                && text.content().readableBytes() <= MAX_TOKEN) {
            present(text.text());
        } else {
            end(Farewell.MALFORMED);
        }
    }

    /** A viewer that has vanished would otherwise keep its session from ever being idle. */
    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent && !ended) {
            // While the node takes nothing, as under a suspended job, the answers are not being read.
            if (channel.config().isAutoRead() && ++unansweredPings > MISSED_PINGS) {
                end(Farewell.SILENT);
            } else {
                channel.writeAndFlush(new PingWebSocketFrame());
            }
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (service != null && !ended) {
            service.writabilityChanged();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        release();
        cancelDeadline();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
        LOG.debug("A socket of {} from {} broke: {}", key, address, error.toString());
        channel.close();
    }

    private void present(String offered) {
        if (!reception.failures.allows(address, key)) {
            end(Farewell.TOO_MANY);
            return;
        }
        token = offered;
        unsubscribe = reception.cluster.subscribe(key, () -> channel.eventLoop().execute(this::review));
        setDeadline(CATCH_UP_SECONDS, () -> {
            LOG.info("Refused a token for {} from {}", key, address);
            end(Farewell.REFUSED);
        });
        review();
        if (grant == null) {
            // Counted now, or a guesser would hang up before the refusal.
            countFailure();
        }
    }

    private void review() {
        if (ended) {
            return;
        }
        Optional<Snapshot> now = reception.cluster.session(key);
        if (service == null) {
            now.flatMap(session -> reception
                            .cluster
                            .credentials(session.uid())
                            .flatMap(credentials -> Grant.of(session, credentials, requireNonNull(token))))
                    .ifPresent(this::admit);
        } else if (now.filter(grant()::holdsFor).isPresent()) {
            service.changed(now.get());
        } else {
            service.revoked(now);
            end(Farewell.REVOKED);
        }
    }

    private void admit(Grant granted) {
        grant = granted;
        if (!reception.takeSeat(key)) {
            end(Farewell.TOO_MANY);
            return;
        }
        cancelDeadline();
        LOG.info("Admitted {} to {}, {}", address, key, granted.control() ? "in control" : "view-only");
        service = purpose.open(this);
        service.start(granted.session());
    }

    /** True the first time only. */
    private boolean release() {
        if (ended) {
            return false;
        }
        ended = true;
        unsubscribe.run();
        if (service != null) {
            reception.freeSeat(key);
            service.closed();
        }
        return true;
    }

    private void setDeadline(int seconds, Runnable action) {
        cancelDeadline();
        deadline = channel.eventLoop().schedule(action, seconds, TimeUnit.SECONDS);
    }

    private void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }
}
