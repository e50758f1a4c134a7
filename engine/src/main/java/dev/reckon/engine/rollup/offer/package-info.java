/** Offers the stored levels of a query's tables to the optimizer. */
@NullMarked
package dev.reckon.engine.rollup.offer;

import org.jspecify.annotations.NullMarked;
