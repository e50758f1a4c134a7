/** The TPC-H and TPC-DS queries and data, read from their generators' jars, for tests and benchmarks. */
@NullMarked
package dev.reckon.testing.tpc;

import org.jspecify.annotations.NullMarked;
