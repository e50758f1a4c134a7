/** Aggregate functions, as states that take rows and merge. */
@NullMarked
package dev.reckon.engine.backend.calcite.aggregate;

import org.jspecify.annotations.NullMarked;
