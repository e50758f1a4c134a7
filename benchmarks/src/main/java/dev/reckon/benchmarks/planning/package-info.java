/** Planning time, beside Calcite's own optimizers. */
@NullMarked
package dev.reckon.benchmarks.planning;

import org.jspecify.annotations.NullMarked;
