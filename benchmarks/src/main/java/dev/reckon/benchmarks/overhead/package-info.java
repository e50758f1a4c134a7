/** What the way in costs: a small query through JDBC, and the start of the command line. */
@NullMarked
package dev.reckon.benchmarks.overhead;

import org.jspecify.annotations.NullMarked;
