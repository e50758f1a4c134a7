/** Reads tables into column vectors, on all cores. */
@NullMarked
package dev.reckon.engine.analyze.read;

import org.jspecify.annotations.NullMarked;
