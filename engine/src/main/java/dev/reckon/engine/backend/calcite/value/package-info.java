/** The values in the in-process engine's rows, and how they compare, convert and hash. */
@NullMarked
package dev.reckon.engine.backend.calcite.value;

import org.jspecify.annotations.NullMarked;
