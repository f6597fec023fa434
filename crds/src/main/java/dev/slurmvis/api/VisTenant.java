package dev.slurmvis.api;

import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** Binds the namespace of the same name to a Slurm user. */
@Group(Names.GROUP)
@Version(Names.VERSION)
public final class VisTenant extends CustomResource<TenantSpec, TenantStatus> {}
