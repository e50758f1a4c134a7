/** Splits an aggregate so that parts of it can run below joins. */
@NullMarked
package dev.reckon.optimizer.order.aggregate;

import org.jspecify.annotations.NullMarked;
