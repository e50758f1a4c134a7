/** Expressions, compiled into functions of a row. */
@NullMarked
package dev.reckon.engine.backend.calcite.scalar;

import org.jspecify.annotations.NullMarked;
