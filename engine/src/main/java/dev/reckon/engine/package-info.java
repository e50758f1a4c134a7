/** The way in: open a catalog with {@link dev.reckon.engine.Reckon}, and run statements on it. */
@NullMarked
package dev.reckon.engine;

import org.jspecify.annotations.NullMarked;
