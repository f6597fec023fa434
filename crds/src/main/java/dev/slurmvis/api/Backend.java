package dev.slurmvis.api;

import java.util.Arrays;

/** How a session reaches the GPU. */
public enum Backend {
    /** An X server on the GPU. */
    Xorg,
    /** No X server on the GPU: OpenGL goes to it through EGL. */
    EGL;

    static final String SYNTAX = "(?i)^(?:xorg|egl)$";
    static final String ADVICE = "the backend is Xorg or EGL";

    /** Reads a name in any letter case, or throws an {@link IllegalArgumentException} that says what to write. */
    public static Backend parse(String text) {
        return Arrays.stream(values())
                .filter(backend -> backend.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("\"" + text + "\" is unknown: " + ADVICE));
    }
}
