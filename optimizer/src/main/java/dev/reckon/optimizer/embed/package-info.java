/** Plugs Reckon into a Calcite planner: as a {@code Program}, or as its source of row counts. */
@NullMarked
package dev.reckon.optimizer.embed;

import org.jspecify.annotations.NullMarked;
