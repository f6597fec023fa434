package dev.slurmvis.operator.slurm;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** Makes the HTTP client for slurmrestd. */
public final class HttpClients {
    private HttpClients() {}

    /** With a PEM file, trusts the authorities in it and no others. */
    public static OkHttpClient create(Duration timeout, @Nullable Path caFile)
            throws IOException, GeneralSecurityException {
        OkHttpClient.Builder client = new OkHttpClient.Builder()
                .connectTimeout(Duration.ofSeconds(3))
                .readTimeout(timeout)
                .callTimeout(timeout)
                // A redirect would carry the token to wherever it points.
                .followRedirects(false);
        if (caFile != null) {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(authorities(caFile));
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, trust.getTrustManagers(), null);
            client.sslSocketFactory(tls.getSocketFactory(), (X509TrustManager) trust.getTrustManagers()[0]);
        }
        return client.build();
    }

    private static KeyStore authorities(Path caFile) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        try (InputStream pem = Files.newInputStream(caFile)) {
            for (Certificate authority : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                store.setCertificateEntry("ca-" + store.size(), authority);
            }
        }
        if (store.size() == 0) {
            throw new GeneralSecurityException(caFile + " holds no PEM certificate");
        }
        return store;
    }
}
