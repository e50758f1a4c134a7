/** Prunes partitions and fetches the statistics of every scan at once. */
@NullMarked
package dev.reckon.optimizer.fetch;

import org.jspecify.annotations.NullMarked;
