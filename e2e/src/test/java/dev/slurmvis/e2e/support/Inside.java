package dev.slurmvis.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;

/** A session whose app is a shell that runs what a test gives it, as the user would in their own program. */
public record Inside(Session session, Host node, String runtime) {
    private static final String LOOP = """
            mkfifo "$XDG_RUNTIME_DIR/in" "$XDG_RUNTIME_DIR/out"
            while read -r command <"$XDG_RUNTIME_DIR/in"; do
              echo "$command" | base64 -d >"$XDG_RUNTIME_DIR/command"
              sh "$XDG_RUNTIME_DIR/command" >"$XDG_RUNTIME_DIR/result" 2>&1
              cat "$XDG_RUNTIME_DIR/result" >"$XDG_RUNTIME_DIR/out"
            done""";

    /** The {@code app} of such a session, in the test image. */
    public static final String IN_IMAGE = "app:\n  image: " + Lab.APP_IMAGE + "\n  script: |\n" + LOOP.indent(4);

    /** The same, in the job. */
    public static final String IN_JOB = "app:\n  script: |\n" + LOOP.indent(4);

    public static Inside of(Session session) {
        Host node = session.awaitReady().host();
        String runtime = session.folder() + "/runtime";
        node.sh("timeout 20 sh -c 'until [ -p %s/out ]; do sleep 0.05; done'".formatted(runtime));
        return new Inside(session, node, runtime);
    }

    /** Returns what the script printed, errors included. */
    public String sh(String script) {
        String encoded = Base64.getEncoder().encodeToString(script.getBytes(UTF_8));
        return node.sh("timeout 60 sh -c 'echo %s >%s/in && cat %2$s/out'".formatted(encoded, runtime));
    }

    /** The minors of the GPUs that it may open. A simulated one that is allowed answers that it has no driver. */
    public List<Integer> openMinors() {
        return sh("for n in 0 1 2 3; do cat /dev/nvidia$n 2>&1 | grep -q 'No such device' && echo $n; done")
                .lines()
                .map(Integer::valueOf)
                .toList();
    }
}
