/** Times the fetching of statistics, pruning, the rules that use facts, and the interpreter. */
@NullMarked
package dev.reckon.benchmarks.facts;

import org.jspecify.annotations.NullMarked;
