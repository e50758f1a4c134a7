/** Estimates filters, joins and groups from linked samples. */
@NullMarked
package dev.reckon.optimizer.linked;

import org.jspecify.annotations.NullMarked;
