/** The state that the steps of one query's planning share. */
@NullMarked
package dev.reckon.optimizer.planning;

import org.jspecify.annotations.NullMarked;
