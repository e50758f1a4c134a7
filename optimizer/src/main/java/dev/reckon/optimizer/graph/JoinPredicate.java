package dev.reckon.optimizer.graph;

import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A conjunct that filters the rows of the first join to hold all of its relations.
 *
 * @param condition over the graph's columns
 * @param columns the columns that it reads
 * @param relations those of its columns, and both sides of each directed join that pads or adds one of them
 */
public record JoinPredicate(RexNode condition, ImmutableBitSet columns, ImmutableBitSet relations) {}
