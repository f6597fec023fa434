/** Hands mail to the site's SMTP server. */
@NullMarked
package dev.slurmvis.operator.mail;

import org.jspecify.annotations.NullMarked;
