package dev.slurmvis.operator.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Date;

/** Proves to Slurm who is asking. The file is read for each call, so that rotating its Secret needs no restart. */
public interface Tokens {
    Duration LIFETIME = Duration.ofMinutes(2);

    String forUser(String user) throws SlurmException;

    /** Signs a short-lived token for each user with the site's HS256 key. */
    static Tokens signedWith(Path keyFile, InstantSource clock) {
        return user -> {
            Instant now = clock.instant();
            SignedJWT token = new SignedJWT(
                    new JWSHeader.Builder(JWSAlgorithm.HS256)
                            .type(JOSEObjectType.JWT)
                            .build(),
                    new JWTClaimsSet.Builder()
                            .claim("sun", user)
                            .issueTime(Date.from(now))
                            .expirationTime(Date.from(now.plus(LIFETIME)))
                            .build());
            try {
                token.sign(new MACSigner(read(keyFile)));
            } catch (JOSEException e) {
                throw new SlurmException(
                        SlurmException.Kind.UNAUTHENTICATED, "the JWT key is unusable: " + e.getMessage());
            }
            return token.serialize();
        };
    }

    /** Uses one token of SlurmUser, whom Slurm lets act as anyone. The file may be what {@code scontrol token} prints. */
    static Tokens of(Path tokenFile) {
        return user -> {
            String token = new String(read(tokenFile), UTF_8).strip().replaceFirst("^SLURM_JWT=", "");
            // The HTTP client would quote a malformed header in its own complaint.
            if (!token.matches("[-\\w.=]+")) {
                throw new SlurmException(SlurmException.Kind.UNAUTHENTICATED, "the token's Secret does not hold a JWT");
            }
            return token;
        };
    }

    private static byte[] read(Path file) throws SlurmException {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new SlurmException(SlurmException.Kind.UNAUTHENTICATED, "cannot read the credential: " + e);
        }
    }
}
