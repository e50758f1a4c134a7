/** Runs plans on Spark. */
@NullMarked
package dev.reckon.spark.backend;

import org.jspecify.annotations.NullMarked;
