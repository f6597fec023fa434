package dev.slurmvis.e2e.faults;

import dev.slurmvis.e2e.support.Lab;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One thing that goes wrong, and passes by itself. It is safe to end at any time. */
record Fault(String name, Consumer<Lab> begin, Consumer<Lab> end) {
    private static final String PRELUDE = """
            pids() { pgrep $2 -f "^java .*dev.slurmvis.$1.Main" || true; }
            drop() { iptables -w -I "$@" -j DROP; }
            undrop() { while iptables -w -D "$@" -j DROP 2>/dev/null; do :; done; }
            """;
    private static final String PODS_OF_LOGIN = "10.213.1.0/24";
    private static final List<String> NODES = List.of("gpu1", "gpu2");

    /** Of two scripts, in which {@code pids NAME} gives the processes of that container. */
    private Fault(String name, String host, String begin, String end) {
        this(
                name,
                lab -> lab.host(host).run(PRELUDE + begin),
                lab -> lab.host(host).run(PRELUDE + end));
    }

    static Fault named(String name) {
        return all().stream()
                .filter(fault -> fault.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    static List<Fault> all() {
        List<Fault> all = new ArrayList<>();
        program(all, "login", "operator");
        program(all, "login", "gateway");
        for (String daemon : List.of("kube-apiserver", "slurmctld", "slurmdbd", "slurmrestd", "munged")) {
            daemon(all, "login", daemon);
        }
        all.add(cut(
                "the pods of login from the API server",
                "login",
                "INPUT -s " + PODS_OF_LOGIN + " -p tcp --dport 6443"));
        all.add(cut("the operator from slurmrestd", "login", "INPUT -s " + PODS_OF_LOGIN + " -p tcp --dport 6820"));
        all.add(cut("slurmctld from the nodes", "login", "INPUT ! -i lo -p tcp --dport 6817"));
        all.add(new Fault(
                "delay slurmrestd's replies",
                "login",
                "drop OUTPUT -p tcp --sport 6820 --tcp-flags PSH PSH",
                "undrop OUTPUT -p tcp --sport 6820 --tcp-flags PSH PSH"));
        // What slurmrestd has passed on is carried out when the controller thaws, and nobody hears of it.
        all.add(new Fault(
                "lose slurmrestd's replies", "login", "sv pause slurmctld", "sv kill slurmrestd; sv cont slurmctld"));
        for (String node : NODES) {
            program(all, node, "agent");
            for (String daemon : List.of("kubelet", "containerd", "slurmd")) {
                daemon(all, node, daemon);
            }
            all.add(cut(node + " from the API server", node, "OUTPUT -p tcp --dport 6443"));
            all.add(cut("slurmd on " + node, node, "INPUT -p tcp --dport 6818"));
            all.add(cut("all of " + node, node, "INPUT ! -i lo"));
            all.add(new Fault("freeze all of " + node, node, "kill -STOP -1", "kill -CONT -1"));
        }
        all.add(NodeDeath.FAULT);
        return all;
    }

    private static void daemon(List<Fault> all, String host, String name) {
        all.add(new Fault(
                "kill " + name + " on " + host, host, "sv once " + name + "; sv kill " + name, "sv up " + name));
        all.add(new Fault("freeze " + name + " on " + host, host, "sv pause " + name, "sv cont " + name));
    }

    /** Of two operators, the older one is killed, which is the leader. */
    private static void program(List<Fault> all, String host, String name) {
        all.add(new Fault(
                "kill " + name + " on " + host, host, "pids " + name + " --oldest | xargs -r kill -KILL", ":"));
        all.add(new Fault(
                "freeze " + name + " on " + host,
                host,
                "pids " + name + " | xargs -r kill -STOP",
                "pids " + name + " | xargs -r kill -CONT"));
    }

    private static Fault cut(String what, String host, String rule) {
        return new Fault("cut off " + what, host, "drop " + rule, "undrop " + rule);
    }
}
