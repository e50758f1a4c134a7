/** Searches a join graph for its cheapest plan. Nothing here makes a {@code RelNode} or a {@code RexNode}. */
@NullMarked
package dev.reckon.optimizer.order.search;

import org.jspecify.annotations.NullMarked;
