/** The sketches that queries and rollups compute, in DataSketches' standard bytes, merged where those bytes lie. */
@NullMarked
package dev.reckon.stats.sketch;

import org.jspecify.annotations.NullMarked;
