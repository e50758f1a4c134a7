/** The aggregate functions that Reckon adds to Calcite's. */
@NullMarked
package dev.reckon.rules.function;

import org.jspecify.annotations.NullMarked;
