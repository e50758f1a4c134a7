/** Builds aggregates over rows that each stand for many, as those of early aggregates and of rollups do. */
@NullMarked
package dev.reckon.optimizer.reaggregate;

import org.jspecify.annotations.NullMarked;
