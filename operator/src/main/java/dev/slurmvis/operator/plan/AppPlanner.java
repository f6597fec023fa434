package dev.slurmvis.operator.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slurmvis.api.AppSpec;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.Texts;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Merges the layers of {@code app}, and checks what only the merged whole can show. */
final class AppPlanner {
    private static final String HOME = "^(~|\\$HOME|\\$\\{HOME})(/+|$)";
    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][A-Za-z0-9_]{0,255}");

    /** The kernel's limit on one argument. It also keeps a session, which holds the app twice, within etcd's. */
    private static final int MAX_BYTES = 128 * 1024;

    private AppPlanner() {}

    static Plan.App resolve(Layers<AppSpec> layers, boolean paraview) throws InvalidSpecException {
        // Whoever names the program hides the programs below, and the arguments that were meant for those.
        Layers<AppSpec> program = layers.downTo(app -> app.command() != null || app.script() != null);
        Plan.App app = new Plan.App(
                layers.text(AppSpec::image),
                layers.first(AppSpec::imagePullSecrets).orElse(List.of()),
                program.first(AppSpec::command).orElse(List.of()),
                program.first(AppSpec::args).orElse(List.of()),
                program.first(AppSpec::script)
                        .filter(text -> !text.isBlank())
                        .map(text -> text.replace("\r\n", "\n"))
                        .orElse(null),
                environment(layers),
                workingDir(layers.text(AppSpec::workingDir)));
        check(app, paraview);
        return app;
    }

    private static Map<String, String> environment(Layers<AppSpec> layers) throws InvalidSpecException {
        Map<String, String> merged = new TreeMap<>();
        layers.part(AppSpec::env).values().forEach(env -> env.forEach(merged::putIfAbsent));
        for (String name : merged.keySet()) {
            if (!VARIABLE.matcher(name).matches()) {
                throw new InvalidSpecException(
                        "app.env",
                        "\"" + Texts.head(name, 64)
                                + "\" is not a variable's name: use letters, digits and underscores, and no digit first");
            }
        }
        return merged;
    }

    /** A relative folder is relative to home, so {@code ~/} adds nothing. */
    private static @Nullable String workingDir(@Nullable String folder) {
        String plain = folder == null ? "" : folder.replaceFirst(HOME, "");
        return plain.isEmpty() ? null : plain;
    }

    /** Gives each way of naming the home folder the one spelling that the agent reads. */
    static String withTilde(String path) {
        return path.replaceFirst(HOME, "~/");
    }

    private static void check(Plan.App app, boolean paraview) throws InvalidSpecException {
        if (paraview && (app.hasProgram() || !app.args().isEmpty())) {
            throw new InvalidSpecException(
                    "app",
                    "with paraview there is no command, script or args; see paraview.executable and paraview.args");
        }
        if (app.script() != null && !app.command().isEmpty()) {
            throw new InvalidSpecException("app", "give either command or script, not both");
        }
        if (app.image() != null && !app.hasProgram() && !paraview) {
            throw new InvalidSpecException(
                    "app.image", "an image needs a command or a script, because its own entrypoint is not used");
        }
        if (!app.args().isEmpty() && !app.hasProgram()) {
            throw new InvalidSpecException("app.args", "there is no command or script to pass them to");
        }
        if (!app.command().isEmpty() && app.command().get(0).isBlank()) {
            throw new InvalidSpecException("app.command", "its first item must name a program");
        }
        if (app.toString().getBytes(UTF_8).length > MAX_BYTES) {
            throw new InvalidSpecException(
                    "app", "command, args, script and env come to more than 128 KiB: put the bulk in a file");
        }
    }
}
