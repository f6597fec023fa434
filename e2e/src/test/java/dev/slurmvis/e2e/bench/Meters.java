package dev.slurmvis.e2e.bench;

import dev.slurmvis.e2e.support.Lab;
import java.util.regex.Pattern;

/** Reads what the operator and the API server count of their own work. */
record Meters(Lab lab) {
    static final String OPERATOR = "$(pgrep -of '^java .*operator.Main')";

    /** What the operator writes. Its Lease is left out, which it renews whatever the load. */
    private static final String OURS = "resource=\"(vis[a-z]+|secrets|events|roles|rolebindings)\"";

    private static final String WRITES = "POST|PUT|PATCH|APPLY|DELETE|DELETECOLLECTION";

    double queued() {
        return sum(operatorsMetrics(), "slurmvis_sessions\\{phase=\"Queued\"");
    }

    double slurmCalls() {
        return sum(operatorsMetrics(), "slurmvis_slurm_calls_seconds_count");
    }

    double slurmCallsBesideThePoll() {
        return sum(operatorsMetrics(), "slurmvis_slurm_calls_seconds_count\\{operation=\"(?!states)");
    }

    double writes() {
        return requests(OURS, WRITES);
    }

    double podWrites() {
        return requests("resource=\"pods\"", WRITES);
    }

    double reads() {
        return requests(OURS, "GET|LIST");
    }

    double cpuSeconds() {
        return number("awk '{ print ($14 + $15) / 100 }' /proc/" + OPERATOR + "/stat");
    }

    double residentMiB() {
        return number("ps -o rss= -p " + OPERATOR) / 1024;
    }

    private double requests(String resources, String verbs) {
        return sum(
                lab.kubectl("get", "--raw=/metrics").output(),
                "apiserver_request_total.*" + resources + ".*verb=\"(" + verbs + ")\"");
    }

    private String operatorsMetrics() {
        return lab.login()
                .sh("curl -s http://" + lab.operator().pods().get(0).getStatus().getPodIP() + ":8080/metrics");
    }

    private double number(String script) {
        return Double.parseDouble(lab.login().sh(script));
    }

    private static double sum(String metrics, String series) {
        return metrics.lines()
                .filter(Pattern.compile("^" + series).asPredicate())
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }
}
