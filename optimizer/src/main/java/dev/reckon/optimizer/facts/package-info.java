/** What is proven of the rows of each operator: their values, keys and number. */
@NullMarked
package dev.reckon.optimizer.facts;

import org.jspecify.annotations.NullMarked;
