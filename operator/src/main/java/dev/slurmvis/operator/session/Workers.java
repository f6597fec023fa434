package dev.slurmvis.operator.session;

import dev.slurmvis.operator.lifecycle.Action;

/** Where actions run. */
public interface Workers {
    void add(String tenant, Action action, Runnable task);
}
