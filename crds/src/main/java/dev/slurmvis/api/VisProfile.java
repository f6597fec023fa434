package dev.slurmvis.api;

import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** An entry of the site's catalogue, which sessions name in {@code spec.profile}. */
@Group(Names.GROUP)
@Version(Names.VERSION)
public final class VisProfile extends CustomResource<ProfileSpec, Void> {}
