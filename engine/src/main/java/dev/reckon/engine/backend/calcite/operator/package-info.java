/** Operators over buckets of rows. */
@NullMarked
package dev.reckon.engine.backend.calcite.operator;

import org.jspecify.annotations.NullMarked;
