/** Starts Spark, and turns its failures into messages. */
@NullMarked
package dev.reckon.spark.session;

import org.jspecify.annotations.NullMarked;
