package dev.slurmvis.api;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;

/** A desktop or a program on the GPUs of one Slurm job. */
@Group(Names.GROUP)
@Version(Names.VERSION)
@ShortNames("vis")
public final class VisSession extends CustomResource<SessionSpec, SessionStatus> implements Namespaced {}
