/** Fits a target's unit costs to measured times. */
@NullMarked
package dev.reckon.benchmarks.cost;

import org.jspecify.annotations.NullMarked;
