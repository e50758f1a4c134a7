/** Sets of values, and what expressions do to them: the arithmetic behind facts, pruning and selectivity. */
@NullMarked
package dev.reckon.optimizer.interpret.range;

import org.jspecify.annotations.NullMarked;
