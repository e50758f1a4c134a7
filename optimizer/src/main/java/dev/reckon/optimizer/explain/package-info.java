/** Shows a plan, with its estimates and the reasons for it. */
@NullMarked
package dev.reckon.optimizer.explain;

import org.jspecify.annotations.NullMarked;
