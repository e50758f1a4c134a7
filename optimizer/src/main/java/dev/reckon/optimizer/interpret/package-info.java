/** Evaluates expressions a column at a time, for constant folding, pruning and samples. */
@NullMarked
package dev.reckon.optimizer.interpret;

import org.jspecify.annotations.NullMarked;
