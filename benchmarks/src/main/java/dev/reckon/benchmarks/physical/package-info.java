/** Merge joins against hash joins on the in-process engine. */
@NullMarked
package dev.reckon.benchmarks.physical;

import org.jspecify.annotations.NullMarked;
