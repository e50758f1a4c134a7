/** Reckon's sketch functions, for Spark's executors to run. */
@NullMarked
package dev.reckon.spark.sketch;

import org.jspecify.annotations.NullMarked;
