/** The operators that Reckon adds to Calcite's. */
@NullMarked
package dev.reckon.optimizer.rel;

import org.jspecify.annotations.NullMarked;
