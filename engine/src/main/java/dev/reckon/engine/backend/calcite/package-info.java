/** The in-process engine: it runs a plan exactly as it stands, as a tree of Calcite enumerables. */
@NullMarked
package dev.reckon.engine.backend.calcite;

import org.jspecify.annotations.NullMarked;
