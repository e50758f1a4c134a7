/** How many rows each operator returns and what its columns look like: good for choosing a plan, never for proof. */
@NullMarked
package dev.reckon.optimizer.estimate;

import org.jspecify.annotations.NullMarked;
