/** The tables of a Spark session, and of a folder on any Hadoop file system. */
@NullMarked
package dev.reckon.spark.catalog;

import org.jspecify.annotations.NullMarked;
