/** The rule engine, and the phases of rules that normalize a plan. */
@NullMarked
package dev.reckon.optimizer.rewrite;

import org.jspecify.annotations.NullMarked;
