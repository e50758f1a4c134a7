/** Times building sketches and merging stored ones. */
@NullMarked
package dev.reckon.benchmarks.sketch;

import org.jspecify.annotations.NullMarked;
