/** How fast plans are normalized, beside Calcite's HepPlanner. */
@NullMarked
package dev.reckon.benchmarks.rules;

import org.jspecify.annotations.NullMarked;
