package dev.slurmvis.gateway.http;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;

/** The page's few files, held in memory. No part of a request ever becomes a file name or a part of a page. */
public final class Assets {
    static final String PAGE = "index.html";

    private static final Map<String, String> TYPES = Map.ofEntries(
            Map.entry(PAGE, "text/html"),
            Map.entry("app.js", "text/javascript"),
            Map.entry("app.css", "text/css"),
            Map.entry("icon.svg", "image/svg+xml"),
            Map.entry("licenses.txt", "text/plain"));

    @SuppressWarnings("ArrayRecordComponent")
    private record Asset(String type, String tag, byte[] plain, byte[] gzipped) {}

    private final Map<String, Asset> assets = new HashMap<>();

    public Assets() throws IOException {
        for (Map.Entry<String, String> file : TYPES.entrySet()) {
            assets.put(file.getKey(), load(file.getKey(), file.getValue()));
        }
    }

    Optional<FullHttpResponse> serve(String name, HttpHeaders request) {
        return Optional.ofNullable(assets.get(name)).map(asset -> {
            boolean gzip = request.containsValue(HttpHeaderNames.ACCEPT_ENCODING, HttpHeaderValues.GZIP, true);
            FullHttpResponse response = request.containsValue(HttpHeaderNames.IF_NONE_MATCH, asset.tag(), false)
                    ? new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.NOT_MODIFIED)
                    : new DefaultFullHttpResponse(
                            HttpVersion.HTTP_1_1,
                            HttpResponseStatus.OK,
                            Unpooled.wrappedBuffer(gzip ? asset.gzipped() : asset.plain()));
            response.headers()
                    .set(HttpHeaderNames.CONTENT_TYPE, asset.type() + "; charset=utf-8")
                    .set(HttpHeaderNames.ETAG, asset.tag())
                    .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_CACHE)
                    .set(HttpHeaderNames.VARY, HttpHeaderNames.ACCEPT_ENCODING);
            if (gzip) {
                response.headers().set(HttpHeaderNames.CONTENT_ENCODING, HttpHeaderValues.GZIP);
            }
            return response;
        });
    }

    private static Asset load(String name, String type) throws IOException {
        try (InputStream file = Assets.class.getResourceAsStream("/web/" + name)) {
            if (file == null) {
                throw new FileNotFoundException("The gateway was built without " + name);
            }
            byte[] plain = file.readAllBytes();
            var gzipped = new ByteArrayOutputStream();
            try (var gzip = new GZIPOutputStream(gzipped)) {
                gzip.write(plain);
            }
            String tag = "W/\"%x-%x\"".formatted(plain.length, Arrays.hashCode(plain));
            return new Asset(type, tag, plain, gzipped.toByteArray());
        }
    }
}
