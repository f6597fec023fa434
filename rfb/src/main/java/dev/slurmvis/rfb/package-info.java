/** A small client for RFB 3.8, the VNC protocol of RFC 6143. */
@NullMarked
package dev.slurmvis.rfb;

import org.jspecify.annotations.NullMarked;
