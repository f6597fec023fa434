package dev.slurmvis.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.slurmvis.api.schema.ApiType;
import dev.slurmvis.api.schema.Spelling;
import org.jspecify.annotations.Nullable;

/** The screen. */
@ApiType
public record DisplaySpec(
        @JsonPropertyDescription(
                "Xorg starts an X server on the GPU. EGL starts none there, and sends OpenGL to the GPU through EGL.")
        @Spelling(syntax = Backend.SYNTAX, advice = Backend.ADVICE)
        @Nullable
        String backend,

        @JsonPropertyDescription("WIDTHxHEIGHT, from 320x200 to 8192x8192. An edit applies at once.")
        @Spelling(syntax = Resolution.SYNTAX, advice = Resolution.ADVICE)
        @Nullable
        String resolution,

        @JsonPropertyDescription("Serves the first node's screen over VNC. If unset, true except with paraview.")
        @Nullable
        Boolean vnc) {}
