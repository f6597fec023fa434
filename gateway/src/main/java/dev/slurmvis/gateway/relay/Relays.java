package dev.slurmvis.gateway.relay;

import dev.slurmvis.gateway.access.Grant;
import dev.slurmvis.gateway.access.Targets;
import dev.slurmvis.gateway.cluster.Resizer;
import dev.slurmvis.gateway.visit.Farewell;
import dev.slurmvis.gateway.visit.Service;
import dev.slurmvis.gateway.visit.Visit;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import org.jspecify.annotations.Nullable;

/** The kinds of relay. */
public final class Relays {
    private final Targets targets;
    private final Dialer dialer;
    private final Resizer resizer;
    private final Counter relayed;

    public Relays(Targets targets, Dialer dialer, Resizer resizer, MeterRegistry metrics) {
        this.targets = targets;
        this.dialer = dialer;
        this.resizer = resizer;
        this.relayed = metrics.counter("slurmvis.gateway.relayed.bytes");
    }

    /** For the page. The token is all that it needs, so a browser never holds a VNC password. */
    public Service desktop(Visit visit) {
        return desktop(visit, null);
    }

    /** For a client that offers the desktop on a local port, which every user of its machine can reach. */
    public Service desktopBehindPassword(Visit visit) {
        return desktop(visit, visit.grant().password());
    }

    /** Whoever talks to pvserver runs code as its owner, so there is no view-only way to. */
    public Service paraView(Visit visit) {
        return visit.grant().control()
                ? new Relay(visit, targets::paraView, new RawDialect(), dialer, relayed)
                : session -> visit.end(Farewell.VIEW_ONLY);
    }

    private Service desktop(Visit visit, @Nullable String asked) {
        Grant grant = visit.grant();
        var dialect = new VncDialect(
                grant.password(),
                new ViewerHandshake(asked, visit::countFailure),
                new ViewerMessages(grant.control(), (width, height) -> resizer.ask(grant.session(), width, height)));
        return new Relay(visit, targets::desktop, dialect, dialer, relayed);
    }
}
