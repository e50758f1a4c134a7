/** Writes plans as Spark SQL that has Reckon's meaning. */
@NullMarked
package dev.reckon.spark.sql;

import org.jspecify.annotations.NullMarked;
