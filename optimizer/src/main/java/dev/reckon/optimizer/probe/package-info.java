/** Small queries that measure filters and joins while a query is planned. */
@NullMarked
package dev.reckon.optimizer.probe;

import org.jspecify.annotations.NullMarked;
