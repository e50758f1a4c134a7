/** The rewrites that facts allow, and the step that runs them. */
@NullMarked
package dev.reckon.optimizer.facts.rules;

import org.jspecify.annotations.NullMarked;
