/** The optimizer's entry point: a {@code RelNode} goes in, and a {@code Plan} comes out. */
@NullMarked
package dev.reckon.optimizer;

import org.jspecify.annotations.NullMarked;
