package dev.slurmvis.gateway.access;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.Stream;

/** Reads from a request who is calling, and from which page. */
public final class Callers {
    private final String url;
    private final int proxies;

    public Callers(String url, int proxies) {
        this.url = url;
        this.proxies = proxies;
    }

    /**
     * Only our own page may open a socket from a browser: at the site's address, or at the one that a tunnel gave it.
     * Programs other than browsers send no Origin.
     */
    public boolean isOwnPage(HttpHeaders headers) {
        String origin = headers.get(HttpHeaderNames.ORIGIN);
        String host = headers.get(HttpHeaderNames.HOST, "");
        return origin == null
                || Stream.of(url, "http://" + host, "https://" + host)
                        .anyMatch(own -> !own.isEmpty() && own.equalsIgnoreCase(origin));
    }

    /** Each proxy appends its peer to X-Forwarded-For. Whatever stands before those entries is the caller's own word. */
    public String address(HttpHeaders headers, InetSocketAddress peer) {
        List<String> hops = headers.getAll("X-Forwarded-For").stream()
                .flatMap(line -> Stream.of(line.split(",", -1)))
                .map(String::strip)
                .toList();
        String claimed = proxies > 0 && hops.size() >= proxies ? hops.get(hops.size() - proxies) : "";
        return NetUtil.isValidIpV4Address(claimed) || NetUtil.isValidIpV6Address(claimed)
                ? claimed
                : peer.getAddress().getHostAddress();
    }
}
