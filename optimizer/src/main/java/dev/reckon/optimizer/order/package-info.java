/** Chooses the order of joins and the place of aggregates, by cost. */
@NullMarked
package dev.reckon.optimizer.order;

import org.jspecify.annotations.NullMarked;
