/** Measured sizes of sub-plans, kept by what they compute and used as estimates later. */
@NullMarked
package dev.reckon.optimizer.history;

import org.jspecify.annotations.NullMarked;
