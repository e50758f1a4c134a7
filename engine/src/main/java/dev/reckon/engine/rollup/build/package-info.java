/** Bringing a rollup up to date, through plans that any back end can run. */
@NullMarked
package dev.reckon.engine.rollup.build;

import org.jspecify.annotations.NullMarked;
