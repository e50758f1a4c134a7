/** Plans against a table that is far too large to have, through the real store. */
@NullMarked
package dev.reckon.benchmarks.scale;

import org.jspecify.annotations.NullMarked;
