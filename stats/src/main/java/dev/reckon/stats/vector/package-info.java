/** Columns of values in primitive arrays. */
@NullMarked
package dev.reckon.stats.vector;

import org.jspecify.annotations.NullMarked;
