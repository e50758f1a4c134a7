/** What users wait for through the library, JDBC and the command line, beside plain DuckDB. */
@NullMarked
package dev.reckon.benchmarks.overhead;

import org.jspecify.annotations.NullMarked;
