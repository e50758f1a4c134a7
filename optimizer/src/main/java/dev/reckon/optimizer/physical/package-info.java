/** Chooses join methods, exchanges, sorts and aggregate steps from how rows are partitioned and ordered. */
@NullMarked
package dev.reckon.optimizer.physical;

import org.jspecify.annotations.NullMarked;
