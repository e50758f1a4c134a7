/** Turns batches of rows into summaries. */
@NullMarked
package dev.reckon.stats.collect;

import org.jspecify.annotations.NullMarked;
