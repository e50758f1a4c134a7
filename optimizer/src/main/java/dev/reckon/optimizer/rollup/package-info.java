/** Answers aggregates of a table from its rollup, wherever that gives the same result. */
@NullMarked
package dev.reckon.optimizer.rollup;

import org.jspecify.annotations.NullMarked;
