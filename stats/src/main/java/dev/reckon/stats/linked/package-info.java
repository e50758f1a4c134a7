/** Samples of rows that are linked across tables by their keys, as a planner reads them. */
@NullMarked
package dev.reckon.stats.linked;

import org.jspecify.annotations.NullMarked;
