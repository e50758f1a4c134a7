/** Turns the plan that won the search into {@code RelNode}s. */
@NullMarked
package dev.reckon.optimizer.order.build;

import org.jspecify.annotations.NullMarked;
