/** The rewrites that can make a plan slower, and the estimates that decide whether each runs. */
@NullMarked
package dev.reckon.optimizer.costed;

import org.jspecify.annotations.NullMarked;
