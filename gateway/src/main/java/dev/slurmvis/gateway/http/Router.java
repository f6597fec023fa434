package dev.slurmvis.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slurmvis.api.Links;
import dev.slurmvis.gateway.access.Callers;
import dev.slurmvis.gateway.cluster.SessionKey;
import dev.slurmvis.gateway.visit.Reception;
import dev.slurmvis.gateway.visit.Service;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Answers one connection's requests, until one of them makes it a WebSocket. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
public final class Router extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final String NAME = "([-a-z0-9.]{1,63})";
    private static final Pattern SESSION = Pattern.compile(Links.path(NAME, NAME) + "(?:/([-a-z]+))?/?");
    private static final String ASSETS = "/assets/";

    /** Longer than the minute for which proxies keep a connection, so that they are the ones to close it. */
    private static final int REQUEST_SECONDS = 75;

    private static final WebSocketDecoderConfig FRAMES = WebSocketDecoderConfig.newBuilder()
            .maxFramePayloadLength(128 * 1024)
            .build();

    /** noVNC draws JPEG rectangles and cursors from data URLs. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private final Assets assets;
    private final Callers callers;
    private final Reception reception;
    private final Map<String, Service.Factory> sockets;
    private @Nullable Future<?> deadline;

    public Router(Assets assets, Callers callers, Reception reception, Map<String, Service.Factory> sockets) {
        this.assets = assets;
        this.callers = callers;
        this.reception = reception;
        this.sockets = sockets;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        awaitRequest(context.channel());
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        cancelDeadline();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        awaitRequest(context.channel());
        answer(context.channel(), request).ifPresent(response -> send(context.channel(), request, response));
    }

    /** A client that sends requests and reads no answers is not listened to. */
    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        context.channel().config().setAutoRead(context.channel().isWritable());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
        context.close();
    }

    private Optional<FullHttpResponse> answer(Channel channel, FullHttpRequest request) {
        if (request.decoderResult().isFailure()) {
            return refusal(HttpResponseStatus.BAD_REQUEST, "The request is malformed or too large.");
        }
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            return refusal(HttpResponseStatus.METHOD_NOT_ALLOWED, "The gateway answers only GET and HEAD.");
        }
        String path = new QueryStringDecoder(request.uri()).rawPath();
        Matcher session = SESSION.matcher(path);
        String file = path.startsWith(ASSETS) ? path.substring(ASSETS.length()) : "";
        if (path.equals("/") || (session.matches() && session.group(3) == null)) {
            file = Assets.PAGE;
        } else if (session.matches()) {
            Service.Factory purpose = sockets.get(session.group(3));
            if (purpose != null) {
                return upgrade(channel, request, new SessionKey(session.group(1), session.group(2)), purpose);
            }
        }
        return assets.serve(file, request.headers())
                .or(() -> refusal(HttpResponseStatus.NOT_FOUND, "Nothing is here. `kubectl vis open` gives a link."));
    }

    private Optional<FullHttpResponse> upgrade(
            Channel channel, FullHttpRequest request, SessionKey key, Service.Factory purpose) {
        if (!callers.isOwnPage(request.headers())) {
            return refusal(HttpResponseStatus.FORBIDDEN, "Pages of other sites may not open a session.");
        }
        try {
            new WebSocketServerHandshaker13(request.uri(), null, FRAMES).handshake(channel, request);
        } catch (WebSocketHandshakeException e) {
            return refusal(HttpResponseStatus.BAD_REQUEST, "This is a WebSocket. Does every proxy pass on Upgrade?");
        }
        channel.pipeline().remove(this);
        channel.config().setAutoRead(true);
        reception.receive(
                channel, callers.address(request.headers(), (InetSocketAddress) channel.remoteAddress()), key, purpose);
        return Optional.empty();
    }

    private static Optional<FullHttpResponse> refusal(HttpResponseStatus status, String why) {
        var response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.copiedBuffer(why + "\n", UTF_8));
        response.headers().set(HttpHeaderNames.CONTENT_TYPE, "text/plain; charset=utf-8");
        return Optional.of(response);
    }

    private static void send(Channel channel, FullHttpRequest request, FullHttpResponse response) {
        response.headers()
                .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, POLICY)
                .set("referrer-policy", "no-referrer")
                .set("x-content-type-options", "nosniff");
        if (!response.status().equals(HttpResponseStatus.NOT_MODIFIED)) {
            HttpUtil.setContentLength(response, response.content().readableBytes());
        }
        boolean keep = HttpUtil.isKeepAlive(request) && request.decoderResult().isSuccess();
        HttpUtil.setKeepAlive(response, keep);
        channel.writeAndFlush(response)
                .addListener(keep ? ChannelFutureListener.CLOSE_ON_FAILURE : ChannelFutureListener.CLOSE);
    }

    /** A whole request must come in this time, so trickling bytes does not hold a connection. */
    private void awaitRequest(Channel channel) {
        cancelDeadline();
        deadline = channel.eventLoop().schedule(() -> channel.close(), REQUEST_SECONDS, TimeUnit.SECONDS);
    }

    private void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }
}
