/** Mergeable summaries of rows, their encoding, and the statistics that follow from them. */
@NullMarked
package dev.reckon.stats.summary;

import org.jspecify.annotations.NullMarked;
