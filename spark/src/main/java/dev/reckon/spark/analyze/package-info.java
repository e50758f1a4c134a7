/** Runs the collectors of ANALYZE on executors, and merges what they find. */
@NullMarked
package dev.reckon.spark.analyze;

import org.jspecify.annotations.NullMarked;
