/** How fast statistics are gathered, beside DuckDB's SUMMARIZE, and how that grows. */
@NullMarked
package dev.reckon.benchmarks.analyze;

import org.jspecify.annotations.NullMarked;
