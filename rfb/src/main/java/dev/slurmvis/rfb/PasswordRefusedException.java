package dev.slurmvis.rfb;

import java.io.IOException;

/** The server is there and working, but does not accept the password. */
public final class PasswordRefusedException extends IOException {
    PasswordRefusedException(String reason) {
        super("The VNC server refused the password: " + reason);
    }
}
