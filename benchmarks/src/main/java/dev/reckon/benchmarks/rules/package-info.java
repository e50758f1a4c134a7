/** How fast plans are normalized, and what each rewrite that can lose does to a query's time. */
@NullMarked
package dev.reckon.benchmarks.rules;

import org.jspecify.annotations.NullMarked;
