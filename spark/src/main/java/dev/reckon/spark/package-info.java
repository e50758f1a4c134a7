/** Reckon on Spark: the way in from a Spark program, and the engine that the command line finds. */
@NullMarked
package dev.reckon.spark;

import org.jspecify.annotations.NullMarked;
