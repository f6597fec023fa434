package dev.slurmvis.gateway;

/**
 * The file that the chart writes from its values, which document and validate each setting.
 *
 * @param url the origin by which users reach the gateway
 * @param proxies how many proxies stand before the gateway, each of which adds to X-Forwarded-For
 */
public record GatewayConfig(
        String logLevel,
        int port,
        int statusPort,
        String url,
        int proxies,
        int maxConnections,
        String sessionsNamespace,
        int firstVncPort) {}
