/** The SQL operators on sketches, in which NULL is the sketch of no values. */
@NullMarked
package dev.reckon.optimizer.sketch;

import org.jspecify.annotations.NullMarked;
